// From partial sums to a step of Adam. All decisions are taken here, so the host need not wait between minibatches.

// Adds up the parts of the gradient. Group x takes one entry of the table that GradientSums.java makes.
KERNEL sum_partials(GLOBAL const int* table, int samples, GLOBAL const float* partials, GLOBAL float* gradient) {
    SHARED float shared[GROUP_SIZE];
    GLOBAL const int* entry = table + 5 * GROUP_X;
    int to = entry[0], from = entry[1], count = entry[2], part_size = entry[3];
    int parts = entry[4] < 0 ? samples : entry[4];
    // An entry with few values has the other threads share its parts.
    int lanes = count > LANES ? GROUP_SIZE : LANES;
    int lines = GROUP_SIZE / lanes;
    float sum = 0.0f;
    for (int part = THREAD % lanes < count ? THREAD / lanes : parts; part < parts; part += lines) {
        sum += partials[from + part * part_size + THREAD % lanes];
    }
    shared[THREAD] = sum;
    BARRIER();
    if (THREAD < count) {
        for (int line = 1; line < lines; line++) sum += shared[line * lanes + THREAD];
        gradient[to + THREAD] = sum;
    }
}

// Each group sums the squares of a share of the gradient.
KERNEL square_gradient(int count, GLOBAL const float* gradient, GLOBAL float* squares) {
    SHARED float shared[GROUP_SIZE];
    float sum = 0.0f;
    for (int i = ITEM; i < count; i += GROUPS_X * GROUP_SIZE) sum += gradient[i] * gradient[i];
    sum = reduce_group(SUM, sum, shared);
    if (THREAD == 0) squares[GROUP_X] = sum;
}

#define BETA1 0.9f
#define BETA2 0.999f

// 1 - beta^steps, which is Adam's correction for moments that start at zero.
FUNCTION float correction(float one_minus_beta, float steps) {
    return -expm1(steps * log1p(-one_minus_beta));
}

// The rules of StepController.java, which the host applies again to the log afterwards. One group runs this. A rule is
// off if its first parameter is 0.
KERNEL decide_step(GLOBAL const int* batch, GLOBAL const float* squares, int square_count, GLOBAL const float* gradient,
                   int sums_at, float max_norm, int widens_norm, float desired_kl, float rate_factor, float min_rate,
                   float max_rate, float min_entropy_weight, float entropy_target, float epsilon, GLOBAL float* state,
                   GLOBAL float* step_log) {
    SHARED float shared[GROUP_SIZE];
    SHARED int firsts[GROUP_SIZE];
    float norm = sqrt(reduce_group(SUM, THREAD < square_count ? squares[THREAD] : 0.0f, shared));
    bool finite_norm = norm < POSITIVE_INFINITY;
    int first = finite_norm ? sums_at : THREAD;
    while (first < sums_at && gradient[first] * gradient[first] < POSITIVE_INFINITY) first += GROUP_SIZE;
    firsts[THREAD] = first;
    BARRIER();
    if (THREAD != 0) return;

    for (int i = finite_norm ? GROUP_SIZE : 1; i < GROUP_SIZE; i++) first = min(first, firsts[i]);
    GLOBAL float* row = step_log + batch[BATCH_LOG_ROW] * LOG_WORDS;
    row[LOG_NORM] = norm;
    ((GLOBAL int*) row)[LOG_FIRST_NOT_FINITE] = first;
    state[TAKES_STEP] = finite_norm ? 1.0f : 0.0f;
    if (!finite_norm) return;

    float scale = as_float(batch[BATCH_SCALE]);
    float rate = state[LEARNING_RATE];
    float divergence = gradient[sums_at + EXACT_KL] * scale;
    if (desired_kl > 0.0f && divergence > 2.0f * desired_kl) {
        rate = fmax(fmin(min_rate, rate), rate / rate_factor);
    } else if (state[HAS_STEPPED] != 0.0f && divergence > 0.0f && divergence < desired_kl / 2.0f) {
        rate = fmin(fmax(max_rate, rate), rate * rate_factor);
    }
    state[LEARNING_RATE] = rate;
    state[HAS_STEPPED] = 1.0f;

    float widening = widens_norm ? sqrt(fmax(1.0f, gradient[sums_at + SQUARED_ADVANTAGE] * scale)) : 1.0f;
    state[GRADIENT_SCALE] = fmin(1.0f, max_norm * widening / (norm + 1e-6f));
    state[ADAM_STEPS] += 1.0f;
    state[STEP_SIZE] = rate / correction(0.1f, state[ADAM_STEPS]);
    state[SQUARE_CORRECTION] = 1.0f / sqrt(correction(0.001f, state[ADAM_STEPS]));

    if (min_entropy_weight == 0.0f) return;
    float slope = state[ENTROPY_WEIGHT] * (gradient[sums_at + ENTROPY] * scale - entropy_target);
    state[ENTROPY_FIRST_MOMENT] = BETA1 * state[ENTROPY_FIRST_MOMENT] + 0.1f * slope;
    state[ENTROPY_SECOND_MOMENT] = BETA2 * state[ENTROPY_SECOND_MOMENT] + 0.001f * slope * slope;
    state[ENTROPY_STEPS] += 1.0f;
    float direction = state[ENTROPY_FIRST_MOMENT] / correction(0.1f, state[ENTROPY_STEPS])
                      / (sqrt(state[ENTROPY_SECOND_MOMENT] / correction(0.001f, state[ENTROPY_STEPS])) + epsilon);
    state[ENTROPY_WEIGHT] = limit(state[ENTROPY_WEIGHT] * exp(-rate * direction), min_entropy_weight, 1.0f);
}

// As AdamStep.java. It also keeps the spreads of continuous actions within their bounds.
KERNEL adam(int count, GLOBAL const float* state, float epsilon, int spreads_at, int spreads, float min_spread,
            float max_spread, GLOBAL const float* gradient, GLOBAL float* means, GLOBAL float* squares,
            GLOBAL float* weights) {
    int i = ITEM;
    if (i >= count || state[TAKES_STEP] == 0.0f) return;
    float slope = gradient[i] * state[GRADIENT_SCALE];
    float mean = means[i] * BETA1 + slope * 0.1f;
    float square = squares[i] * BETA2 + slope * slope * 0.001f;
    float weight = weights[i] - mean * state[STEP_SIZE] / (sqrt(square) * state[SQUARE_CORRECTION] + epsilon);
    weights[i] = i >= spreads_at && i < spreads_at + spreads ? limit(weight, min_spread, max_spread) : weight;
    means[i] = fabs(mean) < 1e-30f ? 0.0f : mean;
    squares[i] = square < 1e-30f ? 0.0f : square;
}
