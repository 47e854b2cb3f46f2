// Reading observations from records, their statistics, and the layers that take ids and angles.

// RecordLayout.java has the same numbers.
enum { FLOATS, BYTES, INTS };

// GpuInput.java has the same numbers. The limits are those of InputNormalizer.java, which explains them.
enum { RAW, CLIPPED, ROBUST };
#define CLIP 10.0f
#define CORE 5.0f
#define KNEE 10.0f
#define MAX_EXCESS 1000.0f

FUNCTION float read_value(GLOBAL const float* group, int type, int index) {
    if (type == BYTES) return ((GLOBAL const unsigned char*) group)[index] * (1.0f / 255.0f);
    return type == INTS ? (float) ((GLOBAL const int*) group)[index] : group[index];
}

// The statistics of an input are its means, scales and excess scales, and then 1 if it has never varied.
FUNCTION float normalize_value(float value, int normalizer, GLOBAL const float* statistics, int channels, int channel) {
    if (normalizer == RAW) return value;
    if (statistics[3 * channels] != 0.0f) return 1.0f;
    float z = (value - statistics[channel]) * statistics[channels + channel];
    if (normalizer == CLIPPED) return limit(z, -CLIP, CLIP);
    if (!(fabs(z) > CORE)) return z;
    float excess = fmin((fabs(z) - CORE) * statistics[2 * channels + channel], MAX_EXCESS);
    return copysign(CORE + (excess <= KNEE ? excess : KNEE * (1.0f + log(excess / KNEE))), z);
}

// Gathers one observation group of each row, converts and normalises it, and stores it among the input's channels.
KERNEL read_input(RECORDS, int rows, int positions, int group_at, int type, int group_channels, int first_channel,
                  int channels, int normalizer, GLOBAL const float* statistics, int statistics_at, GLOBAL float* output) {
    int size = positions * group_channels;
    int row = ITEM / size;
    int index = ITEM % size;
    if (row >= rows) return;
    int channel = first_channel + index % group_channels;
    float value = read_value(RECORD(row) + group_at, type, index);
    output[(row * positions + index / group_channels) * channels + channel] =
        normalize_value(value, normalizer, statistics + statistics_at, channels, channel);
}

// Measures channel y of the image in row x, leaving out values outside that channel's range. It writes their count, an
// origin near their mean, a unit, and the sums of their distances from the origin and of the squares, in that unit. So
// the sums lose no precision to a large mean, and cannot overflow.
KERNEL measure_image(RECORDS, int positions, int group_at, int type, int group_channels, int first_channel, int channels,
                     GLOBAL const float* ranges, GLOBAL float* summaries) {
    SHARED float shared[GROUP_SIZE];
    GLOBAL const float* group = RECORD(GROUP_X) + group_at;
    int channel = first_channel + GROUP_Y;
    float low = ranges[2 * channel];
    float high = ranges[2 * channel + 1];

    float count = 0.0f, share = 0.0f, least = POSITIVE_INFINITY, most = -POSITIVE_INFINITY;
    for (int position = THREAD; position < positions; position += GROUP_SIZE) {
        float value = read_value(group, type, position * group_channels + GROUP_Y);
        if (!(value < low || value > high)) {
            count += 1.0f;
            share += value / positions;
            least = fmin(least, value);
            most = fmax(most, value);
        }
    }
    count = reduce_group(SUM, count, shared);
    share = reduce_group(SUM, share, shared);
    least = reduce_group(MINIMUM, least, shared);
    most = reduce_group(MAXIMUM, most, shared);
    float origin = limit(share * (positions / count), least, most);
    float unit = fmax(most / 2.0f - least / 2.0f, 1e-30f);

    float sum = 0.0f, squares = 0.0f;
    for (int position = THREAD; position < positions; position += GROUP_SIZE) {
        float value = read_value(group, type, position * group_channels + GROUP_Y);
        if (!(value < low || value > high)) {
            float distance = (value - origin) / unit;
            sum += distance;
            squares += distance * distance;
        }
    }
    sum = reduce_group(SUM, sum, shared);
    squares = reduce_group(SUM, squares, shared);
    if (THREAD == 0) {
        GLOBAL float* summary = summaries + (GROUP_X * channels + channel) * 5;
        summary[0] = count;
        summary[1] = origin;
        summary[2] = unit;
        summary[3] = sum;
        summary[4] = squares;
    }
}

// The host has checked the ids. They are limited again, because rows of padding hold whatever was there before.
KERNEL embed(int count, int ids, int width, GLOBAL const float* input, GLOBAL const float* weights, int table_at,
             int table_pitch, GLOBAL float* output) {
    int i = ITEM;
    if (i >= count * width) return;
    int id = min(max((int) input[i / width], 0), ids - 1);
    output[i] = weights[table_at + id * table_pitch + i % width];
}

// A thread owns one value of the table, and looks through part y of the batch for its id.
KERNEL embed_backward(int count, int ids, int width, GLOBAL const float* input, GLOBAL const float* gradient,
                      GLOBAL float* partials, int partials_at, int table_pitch) {
    int id = ITEM / width;
    int column = ITEM % width;
    if (id >= ids) return;
    float sum = 0.0f;
    int end = part_start(count, GROUPS_Y, GROUP_Y + 1);
    for (int i = part_start(count, GROUPS_Y, GROUP_Y); i < end; i++) {
        if ((int) input[i] == id) sum += gradient[i * width + column];
    }
    partials[partials_at + (GROUP_Y * ids + id) * table_pitch + column] = sum;
}

// Replaces the last value of each row with its cosine and sine.
KERNEL angle(int rows, int width, GLOBAL const float* input, GLOBAL float* output) {
    int row = ITEM / width;
    int column = ITEM % width;
    if (row >= rows) return;
    float value = input[ITEM];
    GLOBAL float* to = output + row * (width + 1) + column;
    to[0] = column < width - 1 ? value : cos(value);
    if (column == width - 1) to[1] = sin(value);
}

KERNEL angle_backward(int rows, int width, GLOBAL const float* output, GLOBAL const float* gradient,
                      GLOBAL float* input_gradient) {
    int row = ITEM / width;
    int column = ITEM % width;
    if (row >= rows) return;
    int i = row * (width + 1) + column;
    input_gradient[ITEM] = column < width - 1 ? gradient[i] : gradient[i + 1] * output[i] - gradient[i] * output[i + 1];
}
