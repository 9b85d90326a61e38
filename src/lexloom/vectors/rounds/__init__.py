"""Skip-gram and CBOW: rounds of work, on threads, a cluster or a GPU."""
