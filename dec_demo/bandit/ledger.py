"""The ledger: in every round, regret ≤ V(P) + γ · error, while the truth is a legal move."""

import numpy as np

from dec_demo.bandit.parts import Block, Ledger, Mask, Rival, distinct
from dec_demo.game import Array, Game
from dec_demo.solver import penalty, threats

_SLACK = 1e-9


def pseudo_regret(p: Array, truth: Array, spread: int = 1) -> Array:
    """E_P f, less the mean of the `spread` lowest losses. It is never negative at a spread of 1."""
    truth = distinct(truth)
    if spread == 1:
        best = truth.min(axis=-1, keepdims=True)
    else:
        best = np.partition(truth, spread - 1, axis=-1)[..., :spread].mean(axis=-1, keepdims=True)
    return _dot(p, truth - best)


def _dot(*factors: Array) -> Array:
    """The sum over actions of a product, with no array made for the product."""
    return np.asarray(np.einsum(",".join(["...k"] * len(factors)), *factors))


def _legal(game: Game, truth: Array, f_hat: Array) -> Mask:
    legal = np.ones(truth.shape[:-1], dtype=bool)
    truth = distinct(truth)
    if game.bounds is not None:
        legal &= (truth.min(axis=-1) >= game.bounds[0]) & (truth.max(axis=-1) <= game.bounds[1])
    if game.models is not None:
        legal &= np.abs(truth[..., None, :] - game.models).max(axis=-1).min(axis=-1) <= _SLACK
    if game.features is not None:
        miss = truth - f_hat
        fitted = miss @ np.linalg.pinv(game.features).T @ game.features.T
        legal &= np.abs(miss - fitted).max(axis=-1) <= _SLACK
    return legal


def _plain_worst(p: Array, f_hat: Array, gamma: Array) -> Array:
    """V(P) for squared error and f in [0, 1]. Every plain round needs it, so it works in place."""
    reach = 0.5 / gamma
    # Off Q, Max raises f by up = min(reach, 1 − f̂), and earns p·(f̂ + gain), gain = up − γ·up².
    lie = 1 - f_hat
    np.minimum(lie, reach, out=lie)
    gain = lie * -gamma
    gain += 1
    gain *= lie
    total = _dot(p, gain) + _dot(p, f_hat)
    # On Q, he lowers it by down = min(reach·(1/p − 1), f̂), and in place of that he earns
    # p·(f̂ − down − γ·down²) − (f̂ − down).
    with np.errstate(divide="ignore", over="ignore"):
        np.divide(reach, np.abs(p, out=lie), out=lie)
    lie -= reach
    np.minimum(lie, f_hat, out=lie)
    lost = lie * gamma
    lost += 1
    lost *= lie
    lost += gain
    lost *= p
    lost += f_hat
    lost -= lie
    return np.asarray(total - lost.min(axis=-1))


def _worst(game: Game, p: Array, f_hat: Array, gamma: Array) -> Array:
    if game.bounds == (0, 1) and game.to_dict().keys() == {"f_hat", "gamma", "bounds"}:
        game.check_within_bounds("f_hat", f_hat)
        shared = gamma[..., :1]  # One γ for all runs is quicker to broadcast.
        return _plain_worst(p, f_hat, (shared if (gamma == shared).all() else gamma)[..., None])
    values, m = threats(game, p, f_hat=f_hat, gamma=gamma), game.spread
    return np.asarray(values.max(-1) if m == 1 else np.partition(values, -m)[..., -m:].mean(-1))


def _settle(rival: Rival, game: Game, p: Array, f_hat: Array, truth: Array, gamma: Array) -> Ledger:
    seen = p if game.graph is None else p @ game.graph
    if game.divergence == "squared":
        miss = f_hat - truth
        error = _dot(seen, miss, miss)
    else:
        error = _dot(seen, penalty(game, truth, f_hat=f_hat))
    worst = _worst(game, p, f_hat, gamma) if rival.promise is None else rival.promise / gamma
    regret = pseudo_regret(p, truth, game.spread)
    return Ledger(regret, error, worst, gamma * error, _legal(game, truth, f_hat))


def settle(block: Block) -> Ledger:
    """The ledger of every round and run in a block."""
    if block.rival.ledger is not None:
        return block.rival.ledger(block)
    games, shape = block.rival.games, block.action.shape
    terms = (block.p, block.f_hat, block.deal.truth, block.gamma)
    if len(games) == 1:
        return _settle(block.rival, games[0], *terms)
    regret, error, worst, fine = np.empty((4, *shape))
    ledger = Ledger(regret, error, worst, fine, np.empty(shape, dtype=bool))
    for context, game in enumerate(games):
        here = block.deal.context[..., 0] == context
        if here.any():
            parts = _settle(block.rival, game, *(x[here] for x in terms))
            for whole, part in zip(ledger, parts, strict=True):
                whole[here] = part
    return ledger
