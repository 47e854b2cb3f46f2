// Activation functions. Most kernels apply them to a value that they are about to store.

// Launches.java has the same numbers.
enum { NONE, TANH, RELU, ELU, SIGMOID };

FUNCTION float sigmoid(float x) {
    return 1.0f / (1.0f + exp(-x));
}

FUNCTION float activate(int activation, float x) {
    if (activation == TANH) return tanh(x);
    if (activation == RELU) return x < 0.0f ? 0.0f : x;
    if (activation == ELU) return x < 0.0f ? expm1(x) : x;
    return activation == SIGMOID ? sigmoid(x) : x;
}

// The gradient of an activation's input, from the gradient of its output y.
FUNCTION float through_activation(int activation, float y, float gradient) {
    if (activation == TANH) return gradient * (1.0f - y * y);
    if (activation == RELU) return y > 0.0f ? gradient : 0.0f;
    if (activation == ELU) return y > 0.0f ? gradient : gradient * (y + 1.0f);
    return activation == SIGMOID ? gradient * y * (1.0f - y) : gradient;
}

// Adds up the parts of a product, adds the bias unless bias_at is negative, and activates. It may work in place.
KERNEL finish_product(int count, int columns, int parts, GLOBAL const float* products, GLOBAL const float* weights,
                      int bias_at, int activation, GLOBAL float* output) {
    int i = ITEM;
    if (i >= count) return;
    float sum = 0.0f;
    for (int part = 0; part < parts; part++) sum += products[part * count + i];
    output[i] = activate(activation, bias_at < 0 ? sum : sum + weights[bias_at + i % columns]);
}

// Takes a gradient back through an activation, in place, and sums its columns, which gives the gradient of a bias.
// Group (x, y) covers LANES columns of part y of the rows, and writes row y of the sums unless sums_at is negative.
KERNEL activation_backward(int rows, int columns, int activation, GLOBAL const float* output, GLOBAL float* gradient,
                           GLOBAL float* sums, int sums_at) {
    SHARED float shared[GROUP_SIZE];
    int column = GROUP_X * LANES + LANE;
    int end = column < columns ? part_start(rows, GROUPS_Y, GROUP_Y + 1) : 0;
    float sum = 0.0f;
    for (int row = part_start(rows, GROUPS_Y, GROUP_Y) + LINE; row < end; row += LINES) {
        int i = row * columns + column;
        float value = gradient[i];
        if (activation != NONE) {
            value = through_activation(activation, output[i], value);
            gradient[i] = value;
        }
        sum += value;
    }
    sum = sum_lines(sum, shared);
    if (sums_at >= 0 && LINE == 0 && column < columns) sums[sums_at + GROUP_Y * columns + column] = sum;
}

// output = activation(a + b). The output may be one of the two.
KERNEL add(int count, GLOBAL const float* a, GLOBAL const float* b, int activation, GLOBAL float* output) {
    int i = ITEM;
    if (i < count) output[i] = activate(activation, a[i] + b[i]);
}

// Takes a gradient back through the ReLU of a residual block, and gives each of its two paths a copy.
KERNEL residual_backward(int count, GLOBAL const float* output, GLOBAL float* gradient, GLOBAL float* copy) {
    int i = ITEM;
    if (i >= count) return;
    float value = through_activation(RELU, output[i], gradient[i]);
    gradient[i] = value;
    copy[i] = value;
}
