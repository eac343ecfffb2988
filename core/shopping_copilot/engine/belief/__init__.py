"""A probability for each product: the prior times the likelihood of each piece of evidence."""

from .likelihoods import Likelihoods
from .posterior import Posterior, Weigher

__all__ = ["Likelihoods", "Posterior", "Weigher"]
