// The steps of a GRU or LSTM layer that depend on each other. The rows of a sequence are adjacent, and the batch table
// lists the sequences longest first.
//
// A group takes BUNDLE sequences at a time, so that each weight it reads serves all of them, and LANES hidden units at
// a time, with each unit's sum divided among LINES threads. With one group along y, a single launch runs all steps,
// since the group's barrier orders them. A wide layer has its units divided along y, and one launch for each step.

#define BUNDLE 4
#define MAX_GATES 4

// The gates lie gate_pitch apart, in PyTorch's order. An LSTM has four of them and a GRU three.
#define RECURRENT                                                                                                    \
    int gate_count, int size, int gate_pitch, int rows, int sequences_at, int first_step, int end_step,              \
        GLOBAL const float* weights, int weights_at, int weight_pitch

// An actor's table lists more sequences than a pass has rows.
#define SEQUENCE_COUNT min(batch[BATCH_SEQUENCES], rows)
#define START_OF(sequence) batch[sequences_at + 2 * (sequence)]
#define LENGTH_OF(sequence) ((sequence) < SEQUENCE_COUNT ? batch[sequences_at + 2 * (sequence) + 1] : 0)

// `gates` holds the input's terms, which become the gates' values. For the backward pass it stores the hidden state
// before each step, and in `inner` an LSTM's cell, or the hidden state's term of a GRU's new gate.
KERNEL recurrent(RECURRENT, int bias_at, RECORDS, int hidden_at, int cell_at, GLOBAL float* gates, GLOBAL float* before,
                 GLOBAL float* inner, GLOBAL float* hidden) {
    SHARED float shared[BUNDLE * MAX_GATES * GROUP_SIZE];
    for (int bundle = GROUP_X * BUNDLE; bundle < SEQUENCE_COUNT; bundle += GROUPS_X * BUNDLE) {
        int end = min(end_step, LENGTH_OF(bundle));
        for (int step = first_step; step < end; step++) {
            for (int tile = GROUP_Y * LANES; tile < size; tile += GROUPS_Y * LANES) {
                int unit = tile + LANE;
                GLOBAL const float* states[BUNDLE];
                UNROLL for (int s = 0; s < BUNDLE; s++) {
                    // A sequence that has ended repeats the first one, and its sums are not used.
                    int row = START_OF(step < LENGTH_OF(bundle + s) ? bundle + s : bundle) + step;
                    states[s] = step == 0 ? RECORD(row) + hidden_at : hidden + (row - 1) * size;
                }
                float sums[BUNDLE * MAX_GATES] = {0.0f};
                for (int k = unit < size ? LINE : size; k < size; k += LINES) {
                    UNROLL for (int g = 0; g < MAX_GATES; g++) {
                        float weight = g < gate_count ? weights[weights_at + k * weight_pitch + g * gate_pitch + unit] : 0.0f;
                        UNROLL for (int s = 0; s < BUNDLE; s++) sums[s * MAX_GATES + g] += states[s][k] * weight;
                    }
                }
                UNROLL for (int i = 0; i < BUNDLE * MAX_GATES; i++) shared[i * GROUP_SIZE + THREAD] = sums[i];
                BARRIER();

                // Now each of the first lines finishes one sequence.
                if (LINE < BUNDLE && unit < size && step < LENGTH_OF(bundle + LINE)) {
                    float terms[MAX_GATES];
                    UNROLL for (int g = 0; g < MAX_GATES; g++) {
                        terms[g] = g < gate_count ? weights[bias_at + g * gate_pitch + unit] : 0.0f;
                        for (int line = 0; line < LINES; line++) {
                            terms[g] += shared[(LINE * MAX_GATES + g) * GROUP_SIZE + line * LANES + LANE];
                        }
                    }
                    int row = START_OF(bundle + LINE) + step;
                    int i = row * size + unit;
                    GLOBAL float* gate = gates + row * gate_count * gate_pitch + unit;
                    float previous = step == 0 ? RECORD(row)[hidden_at + unit] : hidden[i - size];
                    float first = sigmoid(gate[0] + terms[0]);
                    float second = sigmoid(gate[gate_pitch] + terms[1]);
                    float candidate = tanh(gate[2 * gate_pitch] + (gate_count == 3 ? first * terms[2] : terms[2]));
                    gate[0] = first;
                    gate[gate_pitch] = second;
                    gate[2 * gate_pitch] = candidate;
                    before[i] = previous;
                    if (gate_count == 3) {
                        inner[i] = terms[2];
                        hidden[i] = candidate + second * (previous - candidate);
                    } else {
                        float output = sigmoid(gate[3 * gate_pitch] + terms[3]);
                        float cell = second * (step == 0 ? RECORD(row)[cell_at + unit] : inner[i - size]) + first * candidate;
                        gate[3 * gate_pitch] = output;
                        inner[i] = cell;
                        hidden[i] = output * tanh(cell);
                    }
                }
                BARRIER();
            }
        }
    }
}

// Computes the gradients of the input's terms and of the hidden state's terms, which in an LSTM are one buffer.
// `carried` takes what a step passes back directly: to an LSTM's cell, or through a GRU's update gate.
KERNEL recurrent_backward(RECURRENT, RECORDS, int cell_at, GLOBAL const float* gates, GLOBAL const float* before,
                          GLOBAL const float* inner, GLOBAL const float* gradient, GLOBAL float* carried,
                          GLOBAL float* input_terms, GLOBAL float* hidden_terms) {
    SHARED float shared[BUNDLE * GROUP_SIZE];
    int width = gate_count * gate_pitch;
    for (int bundle = GROUP_X * BUNDLE; bundle < SEQUENCE_COUNT; bundle += GROUPS_X * BUNDLE) {
        int end = min(end_step, LENGTH_OF(bundle));
        for (int step = end - 1; step >= first_step; step--) {
            for (int tile = GROUP_Y * LANES; tile < size; tile += GROUPS_Y * LANES) {
                // A unit's weights are adjacent here, so adjacent threads share a unit.
                int summed_unit = tile + THREAD / LINES;
                int next_rows[BUNDLE];
                UNROLL for (int s = 0; s < BUNDLE; s++) {
                    next_rows[s] = step + 1 < LENGTH_OF(bundle + s) ? START_OF(bundle + s) + step + 1 : -1;
                }
                float sums[BUNDLE] = {0.0f};
                for (int k = summed_unit < size ? THREAD % LINES : width; k < width; k += LINES) {
                    float weight = weights[weights_at + summed_unit * weight_pitch + k];
                    UNROLL for (int s = 0; s < BUNDLE; s++) {
                        if (next_rows[s] >= 0) sums[s] += hidden_terms[next_rows[s] * width + k] * weight;
                    }
                }
                UNROLL for (int s = 0; s < BUNDLE; s++) shared[s * GROUP_SIZE + THREAD] = sums[s];
                BARRIER();

                int unit = tile + LANE;
                if (LINE < BUNDLE && unit < size && step < LENGTH_OF(bundle + LINE)) {
                    int row = START_OF(bundle + LINE) + step;
                    int i = row * size + unit;
                    int at = row * width + unit;
                    float of_hidden = gradient[i];
                    for (int part = 0; part < LINES; part++) of_hidden += shared[LINE * GROUP_SIZE + LANE * LINES + part];
                    float from_next = step + 1 < LENGTH_OF(bundle + LINE) ? carried[i + size] : 0.0f;
                    float first = gates[at];
                    float second = gates[at + gate_pitch];
                    float candidate = gates[at + 2 * gate_pitch];
                    if (gate_count == 3) {
                        of_hidden += from_next;
                        float of_candidate = through_activation(TANH, candidate, of_hidden * (1.0f - second));
                        float of_reset = through_activation(SIGMOID, first, of_candidate * inner[i]);
                        float of_update = through_activation(SIGMOID, second, of_hidden * (before[i] - candidate));
                        input_terms[at] = of_reset;
                        input_terms[at + gate_pitch] = of_update;
                        input_terms[at + 2 * gate_pitch] = of_candidate;
                        hidden_terms[at] = of_reset;
                        hidden_terms[at + gate_pitch] = of_update;
                        hidden_terms[at + 2 * gate_pitch] = of_candidate * first;
                        carried[i] = of_hidden * second;
                    } else {
                        float output = gates[at + 3 * gate_pitch];
                        float squashed = tanh(inner[i]);
                        float of_cell = through_activation(TANH, squashed, of_hidden * output) + from_next;
                        float previous_cell = step == 0 ? RECORD(row)[cell_at + unit] : inner[i - size];
                        hidden_terms[at] = through_activation(SIGMOID, first, of_cell * candidate);
                        hidden_terms[at + gate_pitch] = through_activation(SIGMOID, second, of_cell * previous_cell);
                        hidden_terms[at + 2 * gate_pitch] = through_activation(TANH, candidate, of_cell * first);
                        hidden_terms[at + 3 * gate_pitch] = through_activation(SIGMOID, output, of_hidden * squashed);
                        carried[i] = of_cell * second;
                    }
                }
                BARRIER();
            }
        }
    }
}
