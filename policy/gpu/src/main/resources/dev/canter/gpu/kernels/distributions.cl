// The distribution of an action, as ActionDistribution.java has it: a softmax for each decision, and a normal
// distribution for each continuous value. A thread takes one row of the action head's outputs.

#define HALF_LOG_TWO_PI 0.9189385332f

// `choices` has the number of options of each decision. mask_at is negative without a mask, and spreads_at if the
// spreads follow the means in the head's outputs.
#define DISTRIBUTION                                                                                                 \
    GLOBAL const float* head, int head_width, GLOBAL const int* choices, int decisions, int options, int mask_at,    \
        int continuous, GLOBAL const float* weights, int spreads_at, int tanh_mean, int exponential, int softplus,   \
        float min_spread, float max_spread

#define MASK_OF(row) ((GLOBAL const unsigned char*) (RECORD(row) + max(mask_at, 0)))
#define MEAN_OF(outputs, i) (tanh_mean ? tanh((outputs)[options + (i)]) : (outputs)[options + (i)])
#define DEVIATION_OF(outputs, i)                                                                                     \
    deviation_of(spreads_at < 0 ? (outputs)[options + continuous + (i)] : weights[spreads_at + (i)], exponential,    \
                 softplus, min_spread, max_spread)

typedef struct {
    GLOBAL const float* logits;
    GLOBAL const unsigned char* mask;
    int masked;
    float largest, log_total;
    int likeliest;
} Softmax;

FUNCTION float logit_of(Softmax softmax, int option) {
    return softmax.masked && softmax.mask[option] == 0 ? -POSITIVE_INFINITY : softmax.logits[option];
}

FUNCTION float log_probability_of(Softmax softmax, int option) {
    return logit_of(softmax, option) - softmax.largest - softmax.log_total;
}

FUNCTION Softmax softmax_of(GLOBAL const float* logits, GLOBAL const unsigned char* mask, int masked, int count) {
    Softmax softmax = {logits, mask, masked, 0.0f, 0.0f, 0};
    softmax.largest = logit_of(softmax, 0);
    for (int i = 1; i < count; i++) {
        if (logit_of(softmax, i) > softmax.largest) {
            softmax.largest = logit_of(softmax, i);
            softmax.likeliest = i;
        }
    }
    // The likeliest option adds 1. It is left out, so that the others keep their precision when they are tiny.
    float others = 0.0f;
    for (int i = 0; i < count; i++) {
        if (i != softmax.likeliest) others += exp(logit_of(softmax, i) - softmax.largest);
    }
    softmax.log_total = log1p(others);
    return softmax;
}

typedef struct {
    float log;
    // The derivative of `log` by the spread; 0 where either is clamped.
    float slope;
} Deviation;

// As StandardDeviation.java.
FUNCTION Deviation deviation_of(float spread, int exponential, int softplus, float min_spread, float max_spread) {
    float clamped = limit(spread, min_spread, max_spread);
    Deviation deviation = {clamped, clamped == spread ? 1.0f : 0.0f};
    if (softplus || !exponential) {
        float value = exponential ? exp(clamped) : clamped;
        if (exponential) deviation.slope *= value;
        if (softplus && value < 30.0f) {
            deviation.slope *= sigmoid(value);
            value = log1p(exp(value));
        }
        deviation.log = value <= 0.0f ? -POSITIVE_INFINITY : log(value);
        deviation.slope /= value;
    }
    if (deviation.log < -20.0f || deviation.log > 10.0f) deviation.slope = 0.0f;
    deviation.log = limit(deviation.log, -20.0f, 10.0f);
    return deviation;
}

FUNCTION float normal_log_density(float z, Deviation deviation) {
    return -0.5f * z * z - deviation.log - HALF_LOG_TWO_PI;
}

// Draws each row's action with the random numbers that the host has put before its record, or takes the likeliest one.
// A row of results holds the log-probability, the decisions as ints, the continuous values, and from stored_at on,
// unless that is negative, the distribution as Samples.java stores it.
KERNEL choose_actions(DISTRIBUTION, RECORDS, int rows, int samples_actions, GLOBAL float* results, int result_words,
                      int actions_at, int stored_at) {
    int row = ITEM;
    if (row >= rows) return;
    GLOBAL const float* outputs = head + row * head_width;
    GLOBAL const float* random = RECORD(row) - decisions - continuous;
    GLOBAL float* action = results + row * result_words + actions_at;
    GLOBAL float* stored = results + row * result_words + max(stored_at, 0);
    float log_probability = 0.0f;

    for (int d = 0, first = 0; d < decisions; first += choices[d++]) {
        Softmax softmax = softmax_of(outputs + first, MASK_OF(row) + first, mask_at >= 0, choices[d]);
        // If rounding leaves the probabilities short of the draw, the likeliest option is sure to be legal.
        int chosen = softmax.likeliest;
        float rest = samples_actions ? random[d] : POSITIVE_INFINITY;
        for (int i = 0; i < choices[d]; i++) {
            float logarithm = log_probability_of(softmax, i);
            if (stored_at >= 0) stored[first + i] = logarithm;
            if (rest >= 0.0f && rest < exp(logarithm)) chosen = i;
            rest -= exp(logarithm);
        }
        ((GLOBAL int*) action)[1 + d] = chosen;
        log_probability += log_probability_of(softmax, chosen);
    }

    for (int i = 0; i < continuous; i++) {
        float mean = MEAN_OF(outputs, i);
        Deviation deviation = DEVIATION_OF(outputs, i);
        float value = samples_actions ? mean + exp(deviation.log) * random[decisions + i] : mean;
        action[1 + decisions + i] = value;
        log_probability += normal_log_density((value - mean) * exp(-deviation.log), deviation);
        if (stored_at >= 0) {
            stored[options + i] = mean;
            stored[options + continuous + i] = deviation.log;
        }
    }
    action[0] = log_probability;
}
