// Pools, resizes and crops. A thread computes one value. Backward, it gathers from the outputs that read its input.

#define POOL int samples, int height, int width, int channels, int out_height, int out_width

// Also stores which pixel was taken: the first of the largest. A NaN counts as largest, so pooling cannot hide it.
KERNEL max_pool(POOL, int window, int stride, int padding, GLOBAL const float* input, GLOBAL float* output,
                GLOBAL int* taken) {
    int pixel = ITEM / channels;
    if (pixel >= samples * out_height * out_width) return;
    int top = pixel / out_width % out_height * stride - padding;
    int side = pixel % out_width * stride - padding;
    GLOBAL const float* image = input + pixel / (out_width * out_height) * height * width * channels + ITEM % channels;
    int best = max(top, 0) * width + max(side, 0);
    float largest = image[best * channels];
    for (int y = max(top, 0); y < min(top + window, height); y++) {
        for (int x = max(side, 0); x < min(side + window, width); x++) {
            float value = image[(y * width + x) * channels];
            if (value > largest || value != value) {
                largest = value;
                best = y * width + x;
            }
        }
    }
    output[ITEM] = largest;
    taken[ITEM] = best;
}

KERNEL max_pool_backward(POOL, int window, int stride, int padding, GLOBAL const int* taken,
                         GLOBAL const float* gradient, GLOBAL float* input_gradient) {
    int pixel = ITEM / channels;
    if (pixel >= samples * height * width) return;
    int y = pixel / width % height + padding;
    int x = pixel % width + padding;
    int image = pixel / (width * height) * out_height;
    float sum = 0.0f;
    for (int down = max(y - window + stride, 0) / stride; down <= min(y / stride, out_height - 1); down++) {
        for (int across = max(x - window + stride, 0) / stride; across <= min(x / stride, out_width - 1); across++) {
            int i = ((image + down) * out_width + across) * channels + ITEM % channels;
            if (taken[i] == pixel % (width * height)) sum += gradient[i];
        }
    }
    input_gradient[ITEM] = sum;
}

// Makes each output the mean of a box of input pixels. `lines` and `columns` hold the start and end of each box.
KERNEL box_mean(POOL, GLOBAL const int* lines, GLOBAL const int* columns, GLOBAL const float* input,
                GLOBAL float* output) {
    int pixel = ITEM / channels;
    if (pixel >= samples * out_height * out_width) return;
    GLOBAL const int* down = lines + 2 * (pixel / out_width % out_height);
    GLOBAL const int* across = columns + 2 * (pixel % out_width);
    GLOBAL const float* image = input + pixel / (out_width * out_height) * height * width * channels + ITEM % channels;
    float sum = 0.0f;
    for (int y = down[0]; y < down[1]; y++) {
        for (int x = across[0]; x < across[1]; x++) sum += image[(y * width + x) * channels];
    }
    output[ITEM] = sum / ((down[1] - down[0]) * (across[1] - across[0]));
}

KERNEL box_mean_backward(POOL, GLOBAL const int* lines, GLOBAL const int* columns, GLOBAL const float* gradient,
                         GLOBAL float* input_gradient) {
    int pixel = ITEM / channels;
    if (pixel >= samples * height * width) return;
    int y = pixel / width % height;
    int x = pixel % width;
    int image = pixel / (width * height) * out_height;
    float sum = 0.0f;
    for (int i = 0; i < out_height; i++) {
        GLOBAL const int* down = lines + 2 * i;
        if (y < down[0] || y >= down[1]) continue;
        for (int j = 0; j < out_width; j++) {
            GLOBAL const int* across = columns + 2 * j;
            if (x < across[0] || x >= across[1]) continue;
            float share = 1.0f / ((down[1] - down[0]) * (across[1] - across[0]));
            sum += share * gradient[((image + i) * out_width + j) * channels + ITEM % channels];
        }
    }
    input_gradient[ITEM] = sum;
}
