import numpy as np
import pytest
from gensim.models import KeyedVectors

from lexloom import InputError, InputWarning, WordVectors
from lexloom.vectors.evaluation import analogies as solver

# On a grid, where analogies hold up to the noise. Some words have a second spelling.
GRID = [(row, column) for row in range(12) for column in range(8)]
WORDS = [f"w{row}x{column}" for row, column in GRID] + [f"W{row}X0" for row in range(12)]


@pytest.fixture(scope="module")
def both():
    random = np.random.default_rng(0)
    rows, columns = random.normal(size=(2, 12, 20))
    places = [*GRID, *((row, 0) for row in range(12))]
    matrix = [rows[r] + columns[c] + random.normal(0, 0.7, 20) for r, c in places]
    theirs = KeyedVectors(20)
    theirs.add_vectors(WORDS, matrix)
    return WordVectors(WORDS, matrix), theirs


@pytest.fixture(scope="module")
def analogies(tmp_path_factory):
    random, lines = np.random.default_rng(1), []
    for number in range(400):
        (r, s), (c, d) = random.choice(13, 2, replace=False), random.choice(8, 2, replace=False)
        lines += [f": part {number}"] * (number % 150 == 0)
        lines.append(f"W{r}x{c}".swapcase() if number % 9 == 0 else f"w{r}x{c}")
        lines[-1] += f" w{r}x{d} w{s}x{c} w{s}x{d}"
    (path := tmp_path_factory.mktemp("tests") / "analogies.txt").write_text("\n".join(lines))
    return path


def pair_rows():
    random = np.random.default_rng(2)
    return [[*random.choice([*WORDS, "none"], 2, False), str(n % 20 / 2)] for n in range(200)]


OPTIONS = pytest.mark.parametrize(
    "options", [{}, {"restrict_vocab": 60}, {"case_insensitive": False}, {"dummy4unknown": True}]
)


@OPTIONS
def test_analogies_equal_gensims(both, analogies, options, monkeypatch):
    monkeypatch.setattr(solver, "_CANDIDATES_AT_ONCE", 50)
    ours, theirs = (model.evaluate_word_analogies(str(analogies), **options) for model in both)
    assert 0.2 < ours.accuracy == theirs[0] < 0.95
    assert [{key: found[key] for key in theirs[1][0]} for found in ours.sections] == theirs[1]
    assert ours.coverage == (400 - len(ours.sections[-1]["unknown"])) / 400 < 1


@pytest.mark.filterwarnings("ignore:Call to deprecated")
def test_multiplied_analogies_equal_gensims(both, analogies):
    ours, theirs = both
    scores = ours.evaluate_word_analogies(analogies, 300, False, similarity_function="3cosmul")
    for kind in ("correct", "incorrect"):
        for a, b, c, d in scores.sections[-1][kind]:
            assert (theirs.most_similar_cosmul([b, c], [a])[0][0] == d) == (kind == "correct")


@OPTIONS
def test_pairs_equal_gensims(both, tmp_path, options):
    (path := tmp_path / "pairs.tsv").write_text("\n".join(map("\t".join, pair_rows())))
    ours, theirs = (model.evaluate_word_pairs(str(path), **options) for model in both)
    for found, expected in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-4)


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("", "{} {}  {}\n"),
        ("# Pairs\n\n", "{}\t{}\t{}\t\n"),
        ("\ufeffMy pairs,,\r\nWord 1,Word 2,Human (mean)\r\n", '"{}", {},{}\r\n,,\r\n'),
        ("word1\tword2\tPOS\tSimLex999\tconc(w1)\n", "{}\t{}\tN\t{}\t4.1\n"),
        ("Ratings of May 2020\nWord 1 Word 2 Mean\n", "{} {} {}\n"),
        ("a;b;c\n", "{};{};{}\n"),
    ],
)
def test_pairs_as_people_save_them(both, tmp_path, head, line):
    (tmp_path / "clean").write_text("\n".join(map("\t".join, pair_rows())))
    text = head + "".join(line.format(*row) for row in pair_rows())
    (tmp_path / "saved.csv").write_bytes((text.replace(".", ",") if ";" in line else text).encode())
    saved, clean = (both[0].evaluate_word_pairs(tmp_path / name) for name in ("saved.csv", "clean"))
    assert saved == clean


def test_bad_lines_are_counted_and_a_wrong_file_is_refused(both, analogies, tmp_path):
    (path := tmp_path / "a.txt").write_text("w0x0 w0x1 w1x0 w1x1\nw0x0 w0x1\n")
    with pytest.warns(InputWarning, match="Skipped 1 .* line 2"):
        assert both[0].evaluate_word_analogies(path).coverage == 1
    with pytest.raises(InputError, match="two words and a rating"):
        both[0].evaluate_word_pairs(analogies)


@pytest.mark.parametrize("rating", ["n/a", ""])
def test_a_bad_first_pair_is_not_taken_for_the_header(both, tmp_path, rating):
    rows = [["a", "b", "score"], ["w0x0", "w0x1", rating], *pair_rows()]
    (path := tmp_path / "pairs.csv").write_text("\n".join(map(",".join, rows)))
    with pytest.warns(InputWarning, match="Skipped 1 .* line 2"):
        both[0].evaluate_word_pairs(path)


def test_no_coverage_gives_no_score(analogies):
    scores = WordVectors(["a"], [[1.0]]).evaluate_word_analogies(analogies)
    assert (np.isnan(scores.accuracy), scores.coverage) == (True, 0)
