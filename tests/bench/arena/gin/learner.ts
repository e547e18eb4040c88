// Gradient descent for the networks of lib/rules/gin-rummy/network.ts, by Adam, on examples drawn from the recent past.
import type { Random } from '../../../../lib/engine/random.ts';
import { evaluate, readNetwork, WEIGHT_UNIT, type Network } from '../../../../lib/rules/gin-rummy/network.ts';

export interface Example {
  readonly inputs: readonly number[];
  /** By output. One that is undefined is not corrected. */
  readonly targets: readonly (number | undefined)[];
}

const BATCH = 128;
const REMEMBERED = 60_000;

export function randomNetwork(sizes: readonly number[], random: Random): Network {
  const layers = sizes.slice(1).map((size, index) => {
    const spread = Math.sqrt(3 / sizes[index]) * (index === sizes.length - 2 ? 0.2 : 1);
    const weightAt = (place: number) => (place < size ? 0.05 : (random.below(2001) / 1000 - 1) * spread);
    return Array.from({ length: (sizes[index] + 1) * size }, (_, place) => weightAt(place) / WEIGHT_UNIT).join(' ');
  });
  return readNetwork(sizes, layers);
}

export function textOf(network: Network): string[] {
  return network.map(({ weights }) => Array.from(weights, (weight) => Math.round(weight / WEIGHT_UNIT)).join(' '));
}

/** Changes the network in place. `link` turns an output into what its target measures. Each example is used `uses` times. */
export function learnerOf(network: Network, link: (output: number) => number, uses: number, random: Random) {
  const zeros = () => network.map(({ weights }) => new Float64Array(weights.length));
  const [gradients, means, squares] = [zeros(), zeros(), zeros()];
  const errors = network.map(({ outputs }) => new Float64Array(outputs.length));
  const examples: Example[] = [];
  let [seen, owed, steps] = [0, 0, 0];

  return function learn(example: Example, rate: number): void {
    examples[seen++ % REMEMBERED] = example;
    for (owed += uses; owed >= BATCH; owed -= BATCH) {
      for (let count = 0; count < BATCH; count++) addGradient(examples[random.below(examples.length)]);
      descend(rate);
    }
  };

  function addGradient({ inputs, targets }: Example): void {
    evaluate(network, inputs).forEach((output, place) => {
      errors[network.length - 1][place] = link(output) - (targets[place] ?? link(output));
    });
    for (let index = network.length - 1; index >= 0; index--) {
      const { weights, inputs: below } = network[index];
      const gradient = gradients[index];
      const error = errors[index];
      const size = error.length;
      for (let to = 0; to < size; to++) gradient[to] += error[to];
      for (let from = 0; from < below.length; from++) {
        const input = below[from];
        let earlier = 0;
        // A hidden unit that gave zero passes no error back.
        for (let to = 0, at = (from + 1) * size; input !== 0 && to < size; to++, at++) {
          gradient[at] += error[to] * input;
          earlier += error[to] * weights[at];
        }
        if (index > 0) errors[index - 1][from] = earlier;
      }
    }
  }

  function descend(rate: number): void {
    const step = (rate * Math.sqrt(1 - 0.999 ** ++steps)) / (1 - 0.9 ** steps);
    for (const [index, { weights }] of network.entries()) {
      const [gradient, mean, square] = [gradients[index], means[index], squares[index]];
      for (let at = 0; at < weights.length; at++) {
        mean[at] += 0.1 * (gradient[at] - mean[at]);
        square[at] += 0.001 * (gradient[at] * gradient[at] - square[at]);
        weights[at] -= (step * mean[at]) / (Math.sqrt(square[at]) + 1e-4);
      }
      gradient.fill(0);
    }
  }
}
