// A convolution and its two gradients, each as a tiled matrix product whose patches are read where they lie. A dense
// layer is the convolution of one pixel. The weights have a row for each (window line, window column, input channel),
// and a column for each output.
//
// A group computes TILE by TILE results, of which each thread keeps 4 by 4 in registers. It loads both sides into
// local memory, DEPTH terms of the sums at a time, with adjacent threads reading adjacent values.

#define TILE 64
#define DEPTH 16
// The rows of a tile in local memory are padded, so that its columns fall into different banks.
#define PITCH (TILE + 4)

// While loading, a thread takes one position along one axis, and four that lie 16 apart along the other.
#define FAST (THREAD % 16)
#define SLOW (THREAD / 16)

// The first of the four rows, and of the four columns, that this thread computes.
#define FIRST_ROW (GROUP_X * TILE + SLOW * 4)
#define FIRST_COLUMN (GROUP_Y * TILE + FAST * 4)

#define CONVOLUTION                                                                                                  \
    int samples, int height, int width, int channels, int out_height, int out_width, int outputs, int window,        \
        int stride, int padding, int groups

// Adds DEPTH terms to this thread's results, once all threads have loaded them. Results beyond the edge are skipped.
FUNCTION void multiply_tiles(LOCAL const float* left, LOCAL const float* right, int rows, int columns, float* sums) {
    BARRIER();
    if (FIRST_ROW < rows && FIRST_COLUMN < columns) {
        UNROLL for (int k = 0; k < DEPTH; k++) {
            UNROLL for (int i = 0; i < 4; i++) {
                UNROLL for (int j = 0; j < 4; j++) {
                    sums[i * 4 + j] += left[k * PITCH + SLOW * 4 + i] * right[k * PITCH + FAST * 4 + j];
                }
            }
        }
    }
    BARRIER();
}

// Rows are output pixels, and the sums run over a patch. With several parts, each takes a share of the patch and writes
// a matrix of its own, for finish_product. The z axis counts parts and groups.
KERNEL convolve(CONVOLUTION, GLOBAL const float* input, GLOBAL const float* weights, int weights_at, int weight_pitch,
                int bias_at, int activation, int parts, GLOBAL float* output) {
    SHARED float left[DEPTH * PITCH];
    SHARED float right[DEPTH * PITCH];
    int group = GROUP_Z % groups;
    int part = GROUP_Z / groups;
    int inputs = channels / groups;
    int rows = samples * out_height * out_width;
    int columns = outputs / groups;
    int end = part_start(window * window * inputs, parts, part + 1);

    int tops[4], sides[4], images[4];
    UNROLL for (int i = 0; i < 4; i++) {
        int row = GROUP_X * TILE + SLOW + 16 * i;
        // A row beyond the end gets a window below the image, which reads as zeros.
        tops[i] = row < rows ? row / out_width % out_height * stride - padding : height;
        sides[i] = row % out_width * stride - padding;
        images[i] = row / (out_width * out_height) * height;
    }

    float sums[16] = {0.0f};
    for (int first = part_start(window * window * inputs, parts, part); first < end; first += DEPTH) {
        int k = first + FAST;
        int channel = group * inputs + k % inputs;
        int down = k / inputs / window;
        int across = k / inputs % window;
        UNROLL for (int i = 0; i < 4; i++) {
            int y = tops[i] + down;
            int x = sides[i] + across;
            bool inside = k < end && y >= 0 && y < height && x >= 0 && x < width;
            left[FAST * PITCH + SLOW + 16 * i] = inside ? input[((images[i] + y) * width + x) * channels + channel] : 0.0f;

            int column = GROUP_Y * TILE + FAST + 16 * i;
            int at = weights_at + (first + SLOW) * weight_pitch + group * columns + column;
            right[SLOW * PITCH + FAST + 16 * i] = first + SLOW < end && column < columns ? weights[at] : 0.0f;
        }
        multiply_tiles(left, right, rows, columns, sums);
    }

    UNROLL for (int i = 0; i < 16; i++) {
        int row = FIRST_ROW + i / 4;
        int column = FIRST_COLUMN + i % 4;
        if (row < rows && column < columns) {
            int channel = group * columns + column;
            float sum = bias_at < 0 ? sums[i] : sums[i] + weights[bias_at + channel];
            output[(part * rows + row) * outputs + channel] = activate(activation, sum);
        }
    }
}

// Rows are input pixels, and the sums run over the outputs that read them. Pixels that lie a whole number of strides
// apart meet the same weights, so each such phase is a product of its own, and no term is wasted on a zero. The z axis
// counts phases and groups.
KERNEL convolve_input_gradient(CONVOLUTION, GLOBAL const float* gradient, GLOBAL const float* weights, int weights_at,
                               int weight_pitch, GLOBAL float* input_gradient) {
    SHARED float left[DEPTH * PITCH];
    SHARED float right[DEPTH * PITCH];
    int group = GROUP_Z % groups;
    int first_y = GROUP_Z / groups / stride;
    int first_x = GROUP_Z / groups % stride;
    int phase_height = (height + stride - 1) / stride;
    int phase_width = (width + stride - 1) / stride;
    int rows = samples * phase_height * phase_width;
    int columns = channels / groups;
    int group_outputs = outputs / groups;

    // The window's lines and columns that fall on this phase.
    int first_down = (first_y + padding) % stride;
    int first_across = (first_x + padding) % stride;
    int taps_across = (window - first_across + stride - 1) / stride;
    int end = (window - first_down + stride - 1) / stride * taps_across * group_outputs;

    int bottoms[4], sides[4], images[4];
    UNROLL for (int i = 0; i < 4; i++) {
        int row = GROUP_X * TILE + SLOW + 16 * i;
        bottoms[i] = row < rows ? row / phase_width % phase_height + (first_y + padding) / stride : -1;
        sides[i] = row % phase_width + (first_x + padding) / stride;
        images[i] = row / (phase_width * phase_height) * out_height;
    }

    float sums[16] = {0.0f};
    for (int first = 0; first < end; first += DEPTH) {
        int k = first + FAST;
        int channel = group * group_outputs + k % group_outputs;
        int down = k / group_outputs / taps_across;
        int across = k / group_outputs % taps_across;
        int tap = (first_down + down * stride) * window + first_across + across * stride;
        UNROLL for (int i = 0; i < 4; i++) {
            int y = bottoms[i] - down;
            int x = sides[i] - across;
            bool inside = k < end && y >= 0 && y < out_height && x >= 0 && x < out_width;
            left[FAST * PITCH + SLOW + 16 * i] =
                inside ? gradient[((images[i] + y) * out_width + x) * outputs + channel] : 0.0f;

            int column = GROUP_Y * TILE + SLOW + 16 * i;
            int at = weights_at + (tap * columns + column) * weight_pitch + channel;
            right[FAST * PITCH + SLOW + 16 * i] = k < end && column < columns ? weights[at] : 0.0f;
        }
        multiply_tiles(left, right, rows, columns, sums);
    }

    UNROLL for (int i = 0; i < 16; i++) {
        int row = FIRST_ROW + i / 4;
        int column = FIRST_COLUMN + i % 4;
        int y = row / phase_width % phase_height * stride + first_y;
        int x = row % phase_width * stride + first_x;
        if (row < rows && column < columns && y < height && x < width) {
            int pixel = (row / (phase_width * phase_height) * height + y) * width + x;
            input_gradient[pixel * channels + group * columns + column] = sums[i];
        }
    }
}

// Rows are those of the weights, and the sums run over all output pixels of the batch. Each part takes a share of the
// pixels and writes a matrix of its own, for sum_partials. The z axis counts parts and groups.
KERNEL convolve_weight_gradient(CONVOLUTION, GLOBAL const float* input, GLOBAL const float* gradient, int parts,
                                GLOBAL float* partials, int partials_at, int weight_pitch) {
    SHARED float left[DEPTH * PITCH];
    SHARED float right[DEPTH * PITCH];
    int group = GROUP_Z % groups;
    int part = GROUP_Z / groups;
    int inputs = channels / groups;
    int rows = window * window * inputs;
    int columns = outputs / groups;
    int end = part_start(samples * out_height * out_width, parts, part + 1);

    int downs[4], acrosses[4], row_channels[4];
    UNROLL for (int i = 0; i < 4; i++) {
        int row = GROUP_X * TILE + FAST + 16 * i;
        downs[i] = row < rows ? row / inputs / window - padding : height;
        acrosses[i] = row / inputs % window - padding;
        row_channels[i] = group * inputs + row % inputs;
    }

    float sums[16] = {0.0f};
    for (int first = part_start(samples * out_height * out_width, parts, part); first < end; first += DEPTH) {
        int k = first + SLOW;
        int top = k / out_width % out_height * stride;
        int side = k % out_width * stride;
        int image = k / (out_width * out_height) * height;
        UNROLL for (int i = 0; i < 4; i++) {
            int y = top + downs[i];
            int x = side + acrosses[i];
            bool inside = k < end && y >= 0 && y < height && x >= 0 && x < width;
            left[SLOW * PITCH + FAST + 16 * i] =
                inside ? input[((image + y) * width + x) * channels + row_channels[i]] : 0.0f;

            int column = GROUP_Y * TILE + FAST + 16 * i;
            right[SLOW * PITCH + FAST + 16 * i] =
                k < end && column < columns ? gradient[k * outputs + group * columns + column] : 0.0f;
        }
        multiply_tiles(left, right, rows, columns, sums);
    }

    UNROLL for (int i = 0; i < 16; i++) {
        int row = FIRST_ROW + i / 4;
        int column = FIRST_COLUMN + i % 4;
        if (row < rows && column < columns) {
            partials[partials_at + (part * rows + row) * weight_pitch + group * columns + column] = sums[i];
        }
    }
}
