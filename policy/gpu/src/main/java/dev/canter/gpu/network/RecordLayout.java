package dev.canter.gpu.network;

import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.Samples;
import dev.canter.policy.spec.NetworkSpec;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The layout of a <em>record</em>: all that the network reads of one slot, as 32-bit words. It holds the recurrent
 * state, then each observation group that is used, in its own type, and then the features of frozen encoders.
 */
public final class RecordLayout {
    private final List<Group> groups;

    /** The word at which each observation group starts, or -1 if it is not used. */
    private final int[] offsets;

    private final int featuresAt;
    private final int words;

    public RecordLayout(NetworkSpec network) {
        groups = network.environment().observations().groups();
        Set<String> used = network.towers().stream()
                .flatMap(tower -> tower.inputs().stream())
                .flatMap(input -> input.groups().stream())
                .collect(Collectors.toCollection(HashSet::new));
        used.add(ObservationSpace.ACTION_MASK);
        offsets = new int[groups.size()];
        int next = network.state().size();
        for (int i = 0; i < offsets.length; i++) {
            Group group = groups.get(i);
            offsets[i] = used.contains(group.name()) ? next : -1;
            if (offsets[i] < 0) continue;
            next += group.type() == ElementType.UINT8 ? Math.ceilDiv(group.width(), Integer.BYTES) : group.width();
        }
        featuresAt = next;
        words = next + network.cachedFeatures();
    }

    public int words() {
        return words;
    }

    public int featuresAt() {
        return featuresAt;
    }

    /** The word at which a group starts, or -1 if there is no such group. */
    int offsetOf(String group) {
        return IntStream.range(0, offsets.length)
                .filter(i -> groups.get(i).name().equals(group))
                .map(i -> offsets[i])
                .findFirst()
                .orElse(-1);
    }

    /** The number that {@code inputs.cl} has for a type. */
    static int code(ElementType type) {
        return switch (type) {
            case FLOAT32 -> 0;
            case UINT8 -> 1;
            case INT32 -> 2;
        };
    }

    /** Writes the record of a slot to {@code to}, from the word {@code first} on. */
    public void write(Samples samples, int slot, MemorySegment to, long first) {
        writeFloats(samples.states(), slot, samples.stateSize(), to, first);
        writeFloats(samples.features(), slot, samples.featureWidth(), to, first + featuresAt);
        Observations observations = samples.observations();
        for (int i = 0; i < offsets.length; i++) {
            if (offsets[i] < 0) continue;
            int width = observations.width(i);
            long at = (first + offsets[i]) * Integer.BYTES;
            switch (groups.get(i).type()) {
                case FLOAT32 -> writeFloats(observations.floats(i), slot, width, to, first + offsets[i]);
                case UINT8 ->
                    MemorySegment.copy(observations.bytes(i), slot * width, to, ValueLayout.JAVA_BYTE, at, width);
                case INT32 ->
                    MemorySegment.copy(observations.ints(i), slot * width, to, ValueLayout.JAVA_INT, at, width);
            }
        }
    }

    private static void writeFloats(float[] from, int slot, int width, MemorySegment to, long word) {
        if (width > 0) MemorySegment.copy(from, slot * width, to, ValueLayout.JAVA_FLOAT, word * Float.BYTES, width);
    }
}
