// A small neural network: fully connected layers, with every negative value cut to zero between them.

export interface Layer {
  /** The biases, and then a row for each input. Every row has a number for each output. */
  readonly weights: Float64Array;
  /** These two hold the last evaluation, so that the next one allocates nothing. A layer's outputs are the next one's inputs. */
  readonly inputs: Float64Array;
  readonly outputs: Float64Array;
}

export type Network = readonly Layer[];

/** Stored weights are whole numbers of this unit. */
export const WEIGHT_UNIT = 1 / 1000;

/** `sizes` counts the inputs and then each layer's outputs. `text` holds each layer's weights, with spaces between. */
export function readNetwork(sizes: readonly number[], text: readonly string[]): Network {
  const values = sizes.map((size) => new Float64Array(size));
  return text.map((weights, index) => ({
    weights: Float64Array.from(weights.split(' '), (weight) => Number(weight) * WEIGHT_UNIT),
    inputs: values[index] as Float64Array,
    outputs: values[index + 1] as Float64Array,
  }));
}

/** The answer is overwritten by the next call. */
export function evaluate(network: Network, inputs: readonly number[]): Float64Array {
  const last = network[network.length - 1] as Layer;
  network[0]?.inputs.set(inputs);
  for (const layer of network) applyLayer(layer, layer !== last);
  return last.outputs;
}

function applyLayer({ weights, inputs, outputs }: Layer, isHidden: boolean): void {
  const size = outputs.length;
  const count = inputs.length;
  // Four outputs at a time, so that each input is read less often. Every layer's size is a multiple of four.
  for (let first = 0; first < size; first += 4) {
    let a = weights[first] as number;
    let b = weights[first + 1] as number;
    let c = weights[first + 2] as number;
    let d = weights[first + 3] as number;
    for (let from = 0, at = first + size; from < count; from++, at += size) {
      const input = inputs[from] as number;
      a += input * (weights[at] as number);
      b += input * (weights[at + 1] as number);
      c += input * (weights[at + 2] as number);
      d += input * (weights[at + 3] as number);
    }
    outputs[first] = a;
    outputs[first + 1] = b;
    outputs[first + 2] = c;
    outputs[first + 3] = d;
  }
  if (isHidden) for (let to = 0; to < size; to++) if ((outputs[to] as number) < 0) outputs[to] = 0;
}
