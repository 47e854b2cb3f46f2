// Kernels that only move values.

KERNEL copy_columns(int rows, int columns, GLOBAL const float* from, int from_at, int from_pitch, GLOBAL float* to,
                    int to_at, int to_pitch) {
    int row = ITEM / columns;
    int column = ITEM % columns;
    if (row < rows) to[to_at + row * to_pitch + column] = from[from_at + row * from_pitch + column];
}

// Transposes matrices that lie one after another. A group passes LANES by LANES values through local memory, so that
// both its reads and its writes are adjacent.
KERNEL transpose(int rows, int columns, GLOBAL const float* from, int from_at, int from_pitch, GLOBAL float* to,
                 int to_at, int to_pitch) {
    SHARED float tile[LANES * (LANES + 1)];
    int tiles_across = (columns + LANES - 1) / LANES;
    int tiles_down = (rows + LANES - 1) / LANES;
    int matrix = GROUP_X / (tiles_across * tiles_down);
    int top = GROUP_X / tiles_across % tiles_down * LANES;
    int side = GROUP_X % tiles_across * LANES;
    for (int i = LINE; i < LANES; i += LINES) {
        if (top + i < rows && side + LANE < columns) {
            tile[i * (LANES + 1) + LANE] = from[from_at + (matrix * rows + top + i) * from_pitch + side + LANE];
        }
    }
    BARRIER();
    for (int i = LINE; i < LANES; i += LINES) {
        if (side + i < columns && top + LANE < rows) {
            to[to_at + (matrix * columns + side + i) * to_pitch + top + LANE] = tile[LANE * (LANES + 1) + i];
        }
    }
}

// Copies the records that an actor was sent into the rollout. Each request starts with its slot, or -1 for padding.
KERNEL keep_records(int rows, int record_words, GLOBAL const int* requests, int record_at, int request_words,
                    GLOBAL int* rollout) {
    int row = ITEM / record_words;
    int word = ITEM % record_words;
    if (row >= rows) return;
    int slot = requests[row * request_words];
    if (slot >= 0) rollout[(offset64) slot * record_words + word] = requests[row * request_words + record_at + word];
}
