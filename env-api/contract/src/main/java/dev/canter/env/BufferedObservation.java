package dev.canter.env;

import dev.canter.env.space.ObservationSpace;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stores what a {@link CallbackEnv}'s simulator puts, until {@link Env#observe} passes it on to be checked. The values
 * stay until the next observation is begun, as an episode may end without putting another.
 */
final class BufferedObservation implements Observation {
    private static final class Part {
        /** The group's name, or null if it was put without one. */
        final @Nullable String group;

        Object values = new float[0];
        boolean present;

        Part(@Nullable String group) {
            this.group = group;
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private boolean fresh;

    /** Whether anything has been put since {@link #markSeen}. */
    boolean isFresh() {
        return fresh;
    }

    void markSeen() {
        fresh = false;
    }

    @Override
    public void put(float... values) {
        store(null, values, values.length);
    }

    @Override
    public void put(String group, float... values) {
        store(group, values, values.length);
    }

    @Override
    public void put(String group, byte[] values) {
        store(group, values, values.length);
    }

    @Override
    public void put(String group, int[] values) {
        store(group, values, values.length);
    }

    @Override
    public void mask(boolean... legal) {
        store(ObservationSpace.ACTION_MASK, legal, legal.length);
    }

    /** Reuses the arrays and avoids iterators, so that a step allocates nothing. */
    private void store(@Nullable String group, Object values, int length) {
        if (!fresh) {
            for (int i = 0; i < parts.size(); i++) parts.get(i).present = false;
            fresh = true;
        }
        Part part = partFor(group);
        if (part.values.getClass() != values.getClass() || Array.getLength(part.values) != length) {
            part.values = Array.newInstance(values.getClass().componentType(), length);
        }
        System.arraycopy(values, 0, part.values, 0, length);
        part.present = true;
    }

    private Part partFor(@Nullable String group) {
        for (int i = 0; i < parts.size(); i++) {
            if (Objects.equals(parts.get(i).group, group)) return parts.get(i);
        }
        parts.add(new Part(group));
        return parts.get(parts.size() - 1);
    }

    void copyTo(Observation out) {
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part.present) copy(part.group, part.values, out);
        }
    }

    private static void copy(@Nullable String group, Object values, Observation out) {
        if (group == null) {
            out.put((float[]) values);
        } else if (values instanceof float[] floats) {
            out.put(group, floats);
        } else if (values instanceof byte[] bytes) {
            out.put(group, bytes);
        } else if (values instanceof int[] ints) {
            out.put(group, ints);
        } else {
            out.mask((boolean[]) values);
        }
    }
}
