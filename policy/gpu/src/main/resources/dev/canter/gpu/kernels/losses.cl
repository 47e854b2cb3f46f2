// PPO's losses, as PpoLoss.java and ValueLoss.java have them, each with its gradient. A thread takes one row. Rows from
// the batch's count on are padding, and get a gradient of zero.

// The state of an update, which GpuOptimizer.java sets at its start and decide_step then changes.
enum {
    CLIP_RANGE, ADVANTAGE_MEAN, ADVANTAGE_SCALE, LEARNING_RATE,
    ENTROPY_WEIGHT, ENTROPY_FIRST_MOMENT, ENTROPY_SECOND_MOMENT, ENTROPY_STEPS,
    ADAM_STEPS, HAS_STEPPED, TAKES_STEP, GRADIENT_SCALE, STEP_SIZE, SQUARE_CORRECTION
};

// The statistics of the policy loss and then those of the value loss, each in the order of its Java class. The kernels
// write one row of `statistics` for each, with a column for each sample.
enum {
    SURROGATE, ENTROPY, RATIO, WAS_CLIPPED, APPROXIMATE_KL, EXACT_KL, SQUARED_ADVANTAGE,
    VALUE_LOSS, PREDICTION,
    STATISTICS
};

// A larger probability ratio would be infinite in a float, even where it is clipped and does no harm.
#define MAX_LOG_RATIO 60.0f

// If the spreads are a parameter, each row's part of their gradient goes to a row of spread_gradient.
KERNEL policy_loss(DISTRIBUTION, RECORDS, int rows, GLOBAL const int* chosen_options, GLOBAL const float* chosen_values,
                   GLOBAL const float* old_log_probabilities, GLOBAL const float* advantages,
                   GLOBAL const float* sample_weights, int measures_kl, GLOBAL const float* old_distributions,
                   GLOBAL const float* state, GLOBAL float* head_gradient, GLOBAL float* spread_gradient,
                   GLOBAL float* statistics) {
    int row = ITEM;
    if (row >= rows) return;
    GLOBAL const float* outputs = head + row * head_width;
    GLOBAL float* gradient = head_gradient + row * head_width;
    GLOBAL float* of_spreads = spreads_at < 0 ? gradient + options + continuous : spread_gradient + row * continuous;
    if (row >= batch[BATCH_SAMPLES]) {
        for (int i = 0; i < options + continuous; i++) gradient[i] = 0.0f;
        for (int i = 0; i < continuous; i++) of_spreads[i] = 0.0f;
        return;
    }
    int slot = batch[BATCH_SLOTS + row];
    GLOBAL const int* chosen = chosen_options + slot * decisions;
    GLOBAL const float* action = chosen_values + slot * continuous;
    GLOBAL const float* old = old_distributions + (measures_kl ? slot * (options + 2 * continuous) : 0);

    float log_probability = 0.0f;
    for (int d = 0, first = 0; d < decisions; first += choices[d++]) {
        Softmax softmax = softmax_of(outputs + first, MASK_OF(row) + first, mask_at >= 0, choices[d]);
        log_probability += log_probability_of(softmax, chosen[d]);
    }
    for (int i = 0; i < continuous; i++) {
        Deviation deviation = DEVIATION_OF(outputs, i);
        log_probability += normal_log_density((action[i] - MEAN_OF(outputs, i)) * exp(-deviation.log), deviation);
    }

    float weight = sample_weights[slot];
    float advantage = (advantages[slot] - state[ADVANTAGE_MEAN]) * state[ADVANTAGE_SCALE];
    float log_ratio = limit(log_probability - old_log_probabilities[slot], -POSITIVE_INFINITY, MAX_LOG_RATIO);
    float ratio = exp(log_ratio);
    float clipped = limit(ratio, 1.0f - state[CLIP_RANGE], 1.0f + state[CLIP_RANGE]);
    // The surrogate is the smaller of the two products. The clipped one is constant, so it has no gradient.
    bool uses_clipped = clipped * advantage < ratio * advantage;
    float scale = weight * as_float(batch[BATCH_SCALE]);
    float of_log_probability = uses_clipped ? 0.0f : -scale * ratio * advantage;
    float of_entropy = -scale * state[ENTROPY_WEIGHT];

    float entropy = 0.0f, divergence = 0.0f;
    for (int d = 0, first = 0; d < decisions; first += choices[d++]) {
        Softmax softmax = softmax_of(outputs + first, MASK_OF(row) + first, mask_at >= 0, choices[d]);
        float own_entropy = 0.0f;
        for (int i = 0; i < choices[d]; i++) {
            float logarithm = log_probability_of(softmax, i);
            if (exp(logarithm) != 0.0f) own_entropy -= exp(logarithm) * logarithm;
            if (measures_kl && old[first + i] != -POSITIVE_INFINITY) {
                divergence += exp(old[first + i]) * (old[first + i] - logarithm);
            }
        }
        for (int i = 0; i < choices[d]; i++) {
            float logarithm = log_probability_of(softmax, i);
            float p = exp(logarithm);
            float value = p == 0.0f ? 0.0f : -p * (of_log_probability + of_entropy * (logarithm + own_entropy));
            gradient[first + i] = i == chosen[d] ? value + of_log_probability : value;
        }
        entropy += own_entropy;
    }
    for (int i = 0; i < continuous; i++) {
        float mean = MEAN_OF(outputs, i);
        Deviation deviation = DEVIATION_OF(outputs, i);
        float inverse = exp(-deviation.log);
        float z = (action[i] - mean) * inverse;
        gradient[options + i] = through_activation(tanh_mean ? TANH : NONE, mean, of_log_probability * z * inverse);
        of_spreads[i] = (of_log_probability * (z * z - 1.0f) + of_entropy) * deviation.slope;
        entropy += deviation.log + 0.5f + HALF_LOG_TWO_PI;
        if (measures_kl) {
            float gap = (old[options + i] - mean) * inverse;
            float widening = old[options + continuous + i] - deviation.log;
            divergence += 0.5f * (expm1(2.0f * widening) + gap * gap) - widening;
        }
    }

    statistics[SURROGATE * rows + row] = -weight * (uses_clipped ? clipped : ratio) * advantage;
    statistics[ENTROPY * rows + row] = weight * entropy;
    statistics[RATIO * rows + row] = ratio;
    statistics[WAS_CLIPPED * rows + row] = clipped == ratio ? 0.0f : 1.0f;
    statistics[APPROXIMATE_KL * rows + row] = expm1(log_ratio) - log_ratio;
    statistics[EXACT_KL * rows + row] = divergence;
    statistics[SQUARED_ADVANTAGE * rows + row] = advantage * advantage;
}

KERNEL value_loss(GLOBAL const int* batch, int rows, GLOBAL const float* values, GLOBAL const float* old_values,
                  GLOBAL const float* returns, GLOBAL const float* sample_weights, int clips, float clip, float coefficient,
                  GLOBAL float* gradient, GLOBAL float* statistics) {
    int row = ITEM;
    if (row >= rows) return;
    if (row >= batch[BATCH_SAMPLES]) {
        gradient[row] = 0.0f;
        return;
    }
    int slot = batch[BATCH_SLOTS + row];
    float error = values[row] - returns[slot];
    float slope = error;
    float change = values[row] - old_values[slot];
    if (clips && fabs(change) > clip) {
        float clipped_error = old_values[slot] + copysign(clip, change) - returns[slot];
        if (fabs(clipped_error) > fabs(error)) {
            error = clipped_error;
            slope = 0.0f;
        }
    }
    gradient[row] = coefficient * sample_weights[slot] * as_float(batch[BATCH_SCALE]) * slope;
    statistics[VALUE_LOSS * rows + row] = sample_weights[slot] * 0.5f * error * error;
    statistics[PREDICTION * rows + row] = values[row];
}

// A row of the log has the sum, minimum and maximum of each statistic, and then these two.
#define LOG_NORM (3 * STATISTICS)
#define LOG_FIRST_NOT_FINITE (LOG_NORM + 1)
#define LOG_WORDS (LOG_NORM + 2)

// Group x totals one statistic into the minibatch's row of the log. It also puts the sum behind the gradient, with which
// it is then summed over the ranks.
KERNEL total_statistics(GLOBAL const int* batch, int rows, GLOBAL const float* statistics, GLOBAL float* step_log,
                        GLOBAL float* gradient, int sums_at) {
    SHARED float shared[GROUP_SIZE];
    float sum = 0.0f, least = POSITIVE_INFINITY, most = -POSITIVE_INFINITY;
    for (int row = THREAD; row < batch[BATCH_SAMPLES]; row += GROUP_SIZE) {
        float value = statistics[GROUP_X * rows + row];
        sum += value;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    sum = reduce_group(SUM, sum, shared);
    least = reduce_group(MINIMUM, least, shared);
    most = reduce_group(MAXIMUM, most, shared);
    if (THREAD == 0) {
        GLOBAL float* totals = step_log + batch[BATCH_LOG_ROW] * LOG_WORDS + 3 * GROUP_X;
        totals[0] = sum;
        totals[1] = least;
        totals[2] = most;
        gradient[sums_at + GROUP_X] = sum;
    }
}
