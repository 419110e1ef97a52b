"""Prints the milliseconds of one TLNet training step in PyTorch, on one core, in the faster of two layouts.

Both sums of each Or are matrix products with tables that are computed once, outside the timing.
"""
import statistics
import sys
import time

import torch

traces, steps, width = map(int, sys.argv[1:4])
rate, zeta = 2.0, 3.0
torch.set_num_threads(1)
torch.manual_seed(0)
robustness = torch.rand(traces * steps, width) * 2 - 1
literals = torch.cat([robustness, -robustness], 1)
labels = torch.arange(traces) % 2 * 2 - 1


def soft(values, side, axis, importance=None):
    shares = torch.exp(values * (side * rate))
    if importance is not None:
        shares = shares * importance
    return (shares * values).sum(axis) / shares.sum(axis)


def milliseconds(steps_last):
    table = literals.T.contiguous() if steps_last else literals
    powers = torch.exp(table * rate)
    products = table * powers
    logits = torch.rand(2, width, 2 * width, requires_grad=True)
    optimiser = torch.optim.Adam([logits], lr=0.01)

    def conjunctions(matrix):
        if steps_last:
            return soft((matrix @ products) / (matrix @ powers), -1, 0, matrix.sum(1, keepdim=True))
        return soft((products @ matrix.T) / (powers @ matrix.T), -1, 1, matrix.sum(1))

    def step():
        start = time.process_time()
        weights = logits.flatten(1).softmax(1).view_as(logits)
        halves = [soft(conjunctions(matrix).view(traces, steps), side, 1) for matrix, side in zip(weights, (1, -1))]
        loss = torch.exp(-zeta * labels * soft(torch.stack(halves), -1, 0)).mean()
        columns = weights.sum(1)
        loss = loss + 0.01 * columns.view(2, 2, width).amax(1).prod(0).sum()
        loss = loss + 0.1 * (columns.square().sum() - weights.square().sum()) / 2
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        return 1000 * (time.process_time() - start)

    return statistics.median([step() for _ in range(60)][20:])


print(min(milliseconds(True), milliseconds(False)))
