// Layers that sum each channel over an image: group normalisation and squeeze-and-excitation.

#define EPSILON 0.00001f

// In group normalisation, thread group (x, y) takes sample x and `span` adjacent channels, which are whole groups of
// channels. Its threads form lines, each of which reads one pixel. A span wider than a line is a single group.
#define GROUP_NORM int positions, int channels, int group_channels, int span

typedef struct {
    // The threads of a line, and the number of lines.
    int lanes, lines;
    // This thread's first channel, and the end of the span.
    int channel, end;
    // This thread's first position. A thread that is left over gets one beyond the image.
    int position;
} Share;

FUNCTION Share share_of(GROUP_NORM) {
    Share share;
    share.lanes = min(span, GROUP_SIZE);
    share.lines = GROUP_SIZE / share.lanes;
    share.channel = GROUP_Y * span + THREAD % share.lanes;
    share.end = min(GROUP_Y * span + span, channels);
    share.position = THREAD < share.lanes * share.lines ? THREAD / share.lanes : positions;
    return share;
}

// Sums one value from each thread over the lines, and then over `width` adjacent lanes. Every thread gets the sum that
// its own value is part of.
FUNCTION float sum_share(float value, Share share, int width, LOCAL float* shared) {
    shared[THREAD] = value;
    BARRIER();
    if (THREAD < share.lanes) {
        for (int line = 1; line < share.lines; line++) value += shared[line * share.lanes + THREAD];
        shared[THREAD] = value;
    }
    BARRIER();
    int first = THREAD % share.lanes / width * width;
    float sum = 0.0f;
    for (int lane = first; lane < min(first + width, share.lanes); lane++) sum += shared[lane];
    BARRIER();
    return sum;
}

// Also stores the mean and the inverse deviation of each group, for the backward pass.
KERNEL group_norm(GROUP_NORM, GLOBAL const float* input, GLOBAL const float* weights, int scales_at, int shifts_at,
                  int activation, GLOBAL float* moments, GLOBAL float* output) {
    SHARED float shared[GROUP_SIZE];
    Share share = share_of(positions, channels, group_channels, span);
    int image = GROUP_X * positions * channels;
    float size = (float) positions * group_channels;

    float sum = 0.0f;
    for (int c = share.channel; c < share.end; c += share.lanes) {
        for (int p = share.position; p < positions; p += share.lines) sum += input[image + p * channels + c];
    }
    float mean = sum_share(sum, share, group_channels, shared) / size;

    float squares = 0.0f;
    for (int c = share.channel; c < share.end; c += share.lanes) {
        for (int p = share.position; p < positions; p += share.lines) {
            float centered = input[image + p * channels + c] - mean;
            squares += centered * centered;
        }
    }
    float inverse = 1.0f / sqrt(sum_share(squares, share, group_channels, shared) / size + EPSILON);

    if (share.position == 0 && share.channel < share.end && share.channel % group_channels == 0) {
        int group = (GROUP_X * channels + share.channel) / group_channels;
        moments[2 * group] = mean;
        moments[2 * group + 1] = inverse;
    }
    for (int c = share.channel; c < share.end; c += share.lanes) {
        float scale = weights[scales_at + c] * inverse;
        float shift = weights[shifts_at + c];
        for (int p = share.position; p < positions; p += share.lines) {
            int i = image + p * channels + c;
            output[i] = activate(activation, (input[i] - mean) * scale + shift);
        }
    }
}

// Turns the gradient of the output into that of the input, in place. Each sample writes a row of partial sums for the
// scales, and one for the shifts.
KERNEL group_norm_backward(GROUP_NORM, GLOBAL const float* input, GLOBAL const float* weights, int scales_at,
                           int activation, GLOBAL const float* moments, GLOBAL const float* output, GLOBAL float* gradient,
                           GLOBAL float* partials, int scale_partials_at, int shift_partials_at) {
    SHARED float shared[GROUP_SIZE];
    Share share = share_of(positions, channels, group_channels, span);
    int image = GROUP_X * positions * channels;
    float size = (float) positions * group_channels;
    int group = (GROUP_X * channels + min(share.channel, channels - 1)) / group_channels;
    float mean = moments[2 * group];
    float inverse = moments[2 * group + 1];

    float scaled_sum = 0.0f, scaled_products = 0.0f;
    for (int offset = 0; offset < span; offset += share.lanes) {
        int c = share.channel + offset;
        float sum = 0.0f, products = 0.0f;
        if (c < share.end) {
            for (int p = share.position; p < positions; p += share.lines) {
                int i = image + p * channels + c;
                float value = activation == NONE ? gradient[i] : through_activation(activation, output[i], gradient[i]);
                sum += value;
                products += value * (input[i] - mean) * inverse;
            }
            scaled_sum += sum * weights[scales_at + c];
            scaled_products += products * weights[scales_at + c];
        }
        sum = sum_share(sum, share, 1, shared);
        products = sum_share(products, share, 1, shared);
        if (share.position == 0 && c < share.end) {
            partials[scale_partials_at + GROUP_X * channels + c] = products;
            partials[shift_partials_at + GROUP_X * channels + c] = sum;
        }
    }
    float through_mean = sum_share(scaled_sum, share, group_channels, shared) / size;
    float through_variance = sum_share(scaled_products, share, group_channels, shared) / size;

    for (int c = share.channel; c < share.end; c += share.lanes) {
        float scale = weights[scales_at + c];
        for (int p = share.position; p < positions; p += share.lines) {
            int i = image + p * channels + c;
            float value = activation == NONE ? gradient[i] : through_activation(activation, output[i], gradient[i]);
            gradient[i] = inverse * (value * scale - through_mean - (input[i] - mean) * inverse * through_variance);
        }
    }
}

// For sample x, the mean of each channel of `a`; or with `products`, the sum of each channel of a * b.
KERNEL channel_sums(int positions, int channels, GLOBAL const float* a, int products, GLOBAL const float* b,
                    GLOBAL float* sums) {
    SHARED float shared[GROUP_SIZE];
    int channel = GROUP_Y * LANES + LANE;
    float sum = 0.0f;
    for (int p = channel < channels ? LINE : positions; p < positions; p += LINES) {
        int i = (GROUP_X * positions + p) * channels + channel;
        sum += products ? a[i] * b[i] : a[i];
    }
    sum = sum_lines(sum, shared);
    if (LINE == 0 && channel < channels) sums[GROUP_X * channels + channel] = products ? sum : sum / positions;
}

// Multiplies each channel of each sample by its gate. With `adds_means`, it also adds the gradient of the channel's
// mean, spread over its pixels. It may work in place.
KERNEL gate_channels(int count, int positions, int channels, GLOBAL const float* input, GLOBAL const float* gates,
                     int adds_means, GLOBAL const float* mean_gradient, GLOBAL float* output) {
    int i = ITEM;
    if (i >= count) return;
    int channel = i / (positions * channels) * channels + i % channels;
    output[i] = input[i] * gates[channel] + (adds_means ? mean_gradient[channel] / positions : 0.0f);
}
