"""`lexloom.NMF`: the engine as a scikit-learn estimator."""

import warnings
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, Self, cast, get_args

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin, clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils._param_validation import Interval, Options, StrOptions
from sklearn.utils.validation import check_is_fitted, validate_data

from lexloom.arrays import Float64s
from lexloom.cluster.connection import connected
from lexloom.cores import usable_cores
from lexloom.devices import check_device
from lexloom.errors import InputError, warn
from lexloom.nmf.engine import MOST_TOPICS, Factorization, Loss, factorize, project
from lexloom.nmf.inputs import normalized
from lexloom.nmf.penalty import Penalty
from lexloom.nmf.places import Elsewhere
from lexloom.nmf.starts import Start

_LOSSES: dict[str | float, Loss] = {
    "frobenius": "frobenius",
    2: "frobenius",
    "kullback-leibler": "kl",
    1: "kl",
}
# A topic with less than this share of the heaviest one's mass is dead.
_DEAD = 1e-9


class NMF(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Non-negative matrix factorisation X ≈ W H, under scikit-learn's names.

    Args:
        n_components: The number of topics. "auto" takes it from a custom start; else it means, as
            None does, one for each feature.
        init: "nndsvda", "nndsvd", "nndsvdar", "random", or "custom" with W and H given to `fit`.
            None is "nndsvda", or "random" if there are more topics than rows or columns.
        solver: Accepted for scikit-learn's sake, as is `shuffle`. The loss decides the solver.
        beta_loss: "frobenius" (or 2), or "kullback-leibler" (or 1).
        tol: Stop when an iteration gains less than this share of the loss.
        max_iter: The most iterations.
        random_state: The same seed gives the same factors, with any number of workers.
        alpha_W: The strength of the penalty on W, which is multiplied by the number of features.
        alpha_H: The same for H and the number of samples.
        l1_ratio: The share of each penalty that is L1. The rest is L2.
        verbose: Print the loss of each iteration, once the fit is done.
        workers: Threads. None is the usable cores.
        device: "cpu", "cuda", or one such as "cuda:1".
        cluster: A Dask client, a scheduler's address or "local", to fit on.

    Attributes:
        components_: H, with a row for each topic.
        reconstruction_err_: √(2 loss), without penalties.
        loss_history_: The loss in each iteration, with penalties.
        dead_components_: The indices of topics that explain nothing.
        empty_samples_: The indices of rows of the fitted matrix that hold no topic.
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        "n_components": [Interval(Integral, 1, None, closed="left"), StrOptions({"auto"}), None],
        "init": [StrOptions({*get_args(Start), "custom"}), None],
        "solver": [StrOptions({"cd", "mu"})],
        "beta_loss": [StrOptions({"frobenius", "kullback-leibler"}), Options(Real, {1, 2})],
        "tol": [Interval(Real, 0, None, closed="left")],
        "max_iter": [Interval(Integral, 1, None, closed="left")],
        "random_state": ["random_state"],
        "alpha_W": [Interval(Real, 0, None, closed="left")],
        "alpha_H": [Interval(Real, 0, None, closed="left"), StrOptions({"same"})],
        "l1_ratio": [Interval(Real, 0, 1, closed="both")],
        "verbose": ["verbose"],
        "shuffle": ["boolean"],
        "workers": [Interval(Integral, 1, 1024, closed="both"), None],
        "device": [str],
        "cluster": "no_validation",
    }

    def __init__(
        self,
        n_components: int | Literal["auto"] | None = "auto",
        *,
        init: Start | Literal["custom"] | None = None,
        solver: Literal["cd", "mu"] = "cd",
        beta_loss: str | float = "frobenius",
        tol: float = 1e-4,
        max_iter: int = 200,
        random_state: int | np.random.RandomState | None = None,
        alpha_W: float = 0.0,
        alpha_H: float | Literal["same"] = "same",
        l1_ratio: float = 0.0,
        verbose: int = 0,
        shuffle: bool = False,
        workers: int | None = None,
        device: str = "cpu",
        cluster: object = None,
    ) -> None:
        self.n_components, self.init, self.beta_loss = n_components, init, beta_loss
        self.tol, self.max_iter, self.random_state = tol, max_iter, random_state
        self.alpha_W, self.alpha_H, self.l1_ratio = alpha_W, alpha_H, l1_ratio
        self.solver, self.shuffle, self.verbose, self.workers = solver, shuffle, verbose, workers
        self.device, self.cluster = device, cluster

    def fit(self, X: Any, y: object = None, **start: Any) -> Self:
        """Learn the topics of X. `start` is W and H, for `init="custom"`."""
        self.fit_transform(X, **start)
        return self

    def fit_transform(self, X: Any, y: object = None, W: Any = None, H: Any = None) -> NDArray[Any]:
        """Learn the topics of X and return W, which is what `transform(X)` then gives."""
        self._validate_params()
        check_device(self.device)
        if self.cluster is not None and self.device != "cpu":
            raise InputError("Give only one of the options 'device' and 'cluster'.")
        X = self._checked(X, reset=True)
        init, topics = self._start(X.shape, W, H)
        alpha_H = self.alpha_W if self.alpha_H == "same" else self.alpha_H
        with connected(self.cluster, self.workers) as cluster:
            result = factorize(
                X,
                topics,
                _LOSSES[self.beta_loss],
                init=init,
                penalties=(
                    self._penalty(self.alpha_W, X.shape[1]),
                    self._penalty(alpha_H, X.shape[0]),
                ),
                tolerance=self.tol,
                max_iterations=self.max_iter,
                seed=check_random_state(self.random_state).randint(2**31 - 1),
                workers=self.workers or usable_cores(),
                elsewhere=Elsewhere(self.device, cluster),
            )
        self.components_, self.n_components_ = result.h.astype(X.dtype, copy=False), topics
        self.reconstruction_err_ = (2 * result.loss) ** 0.5
        self.loss_history_, self.n_iter_ = result.history, len(result.history)
        self.dead_components_ = np.flatnonzero(result.masses <= _DEAD * result.masses.max())
        self.empty_samples_ = np.flatnonzero(~result.w.any(axis=1))
        self._report(result)
        return result.w.astype(X.dtype, copy=False)

    def transform(self, X: Any) -> NDArray[Any]:
        """The best W for X and the learnt topics. A row gets the same weights in any batch."""
        check_is_fitted(self)
        X = self._checked(X, reset=False)
        loss, penalty = _LOSSES[self.beta_loss], self._penalty(self.alpha_W, X.shape[1])
        check_device(self.device)
        workers, elsewhere = self.workers or usable_cores(), Elsewhere(self.device)
        weights = project(X, self.components_, loss, penalty, workers, elsewhere)
        return weights.astype(X.dtype, copy=False)

    def inverse_transform(self, X: Any) -> NDArray[Any]:
        """The matrix that these topic weights stand for."""
        check_is_fitted(self)
        return np.asarray(X @ self.components_)

    def __sklearn_clone__(self) -> Self:
        """A client cannot be copied, so clones share it."""
        own = self.get_params() | {"cluster": None}
        twin = type(self)(**clone(own, safe=False)).set_params(cluster=self.cluster)
        if hasattr(self, "_sklearn_output_config"):
            twin._sklearn_output_config = dict(self._sklearn_output_config)
        return cast(Self, twin)

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _checked(self, X: Any, reset: bool) -> Any:
        # The engine checks the entries, and says where a bad one is.
        floats = [np.float64, np.float32]
        return validate_data(
            self, X, reset=reset, accept_sparse="csr", dtype=floats, ensure_all_finite=False
        )

    def _penalty(self, alpha: float, count: int) -> Penalty:
        return Penalty(count * alpha * self.l1_ratio, count * alpha * (1 - self.l1_ratio))

    def _start(
        self, shape: tuple[int, int], W: Any, H: Any
    ) -> tuple[Start | tuple[Float64s, Float64s] | None, int]:
        """The engine's `init`, and the number of topics."""
        if (self.init == "custom") != (W is not None) or (W is None) != (H is None):
            raise InputError("Give both W and H with init='custom', and neither without.")
        if W is not None:
            W, H = (check_array(f, dtype=np.float64, ensure_all_finite=False) for f in (W, H))
        implied = shape[1] if H is None else len(H)
        topics = implied if self.n_components in ("auto", None) else int(self.n_components or 0)
        if topics > MOST_TOPICS:
            raise InputError(f"Set n_components to at most {MOST_TOPICS:,}; it is {topics:,}.")
        if self.init != "custom":
            if self.init not in (None, "random") and topics > min(shape):
                raise InputError(f"init={self.init!r} needs n_components of at most {min(shape)}.")
            return self.init, topics
        for name, factor, wanted in ("W", W, (shape[0], topics)), ("H", H, (topics, shape[1])):
            if factor.shape != wanted:
                raise InputError(f"{name} has the shape {factor.shape}, but must have {wanted}.")
            if not normalized(factor, name)[0].max():
                raise InputError(f"{name} is all zeros, which gives nothing to start from.")
        return (W, H), topics

    def _report(self, result: Factorization) -> None:
        if self.verbose:
            for iteration, loss in enumerate(result.history, 1):
                print(f"Iteration {iteration}: loss {loss:.7g}")
        if self.tol and not result.converged:
            message = f"The loss still fell after {self.max_iter} iterations; raise max_iter."
            warnings.warn(message, ConvergenceWarning, stacklevel=4)
        if dead := len(self.dead_components_):
            warn(f"{dead} of {self.n_components_} topics explain nothing; see dead_components_.")
        if empty := len(self.empty_samples_):
            warn(f"{empty:,} of {len(result.w):,} rows hold no topic; see empty_samples_.")
