package dev.canter.policy.compute;

import dev.canter.policy.learning.Experience;

/** Extra data that a {@link Loss} needs for each slot, such as a teacher's action: {@code width} floats per slot. */
public record Column(String name, int width) {
    /** The values of all slots. Those of one slot start at {@code slot * width}. */
    public float[] in(Experience experience) {
        return experience.column(name, width);
    }
}
