package dev.canter.policy.network;

import dev.canter.common.ParallelFor;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.Collective;
import dev.canter.policy.Samples;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.stats.BatchMoments;
import dev.canter.policy.stats.InputNormalizer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one input of a network from the slots of {@link Samples}: converts it to floats, stacks its groups and
 * normalises it. All threads share it. Acting and learning both read through it, and its statistics change only between
 * updates, so learning sees exactly the values that acting saw.
 */
final class InputReader implements Resumable {

    /** An observation group, and where its channels go among those of the input. */
    private record StackedGroup(int group, ElementType type, int firstChannel, int channels) {}

    /** Vectors up to this length are copied column by column, which is cheaper than an {@code arraycopy} each. */
    private static final int SHORT_VECTOR = 8;

    private final InputSpec spec;
    private final StackedGroup[] groups;
    private final int positions;
    private final int channels;
    private final @Nullable InputNormalizer normalizer;

    @SuppressWarnings("ThreadLocalUsage") // its size is that of this input
    private final ThreadLocal<float[]> rawSample;

    InputReader(InputSpec spec, ObservationSpace space) {
        this.spec = spec;
        positions = spec.shape().positions();
        channels = spec.shape().channels();
        groups = new StackedGroup[spec.groups().size()];
        for (int i = 0, channel = 0; i < groups.length; channel += groups[i++].channels) {
            Group group = space.group(spec.groups().get(i));
            groups[i] = new StackedGroup(space.indexOf(group.name()), group.type(), channel, group.width() / positions);
        }
        normalizer = spec.normalizer() == null ? null : new InputNormalizer(spec, spec.normalizer());
        rawSample = ThreadLocal.withInitial(
                () -> new float[spec.shape().positions() * spec.shape().channels()]);
    }

    InputSpec spec() {
        return spec;
    }

    InputNormalizer normalizer() {
        return Objects.requireNonNull(normalizer);
    }

    /** A matrix for {@link #read}, in which the values of a sample are adjacent. */
    Matrix allocate(int samples) {
        return positions == 1
                ? Matrix.allocate(samples, channels)
                : Matrix.allocatePacked(Math.multiplyExact(samples, positions), channels);
    }

    /** Fills {@code out} from {@code count} of {@code slots}, starting at {@code from}. */
    void read(Samples samples, int[] slots, int from, int count, Matrix out) {
        out.resize(count * positions);
        if (groups.length == 1 && groups[0].type == ElementType.FLOAT32 && positions == 1 && channels <= SHORT_VECTOR) {
            readByColumn(samples.observations().floats(groups[0].group), slots, from, count, out);
        } else {
            for (int i = 0; i < count; i++) readRaw(samples, slots[from + i], out.data(), out.index(i * positions, 0));
        }
        if (normalizer == null) return;
        for (int i = 0; i < count; i++) normalizer.apply(out.data(), out.index(i * positions, 0));
    }

    private void readByColumn(float[] values, int[] slots, int from, int count, Matrix out) {
        float[] data = out.data();
        int stride = out.stride();
        int width = channels;
        for (int column = 0; column < width; column++) {
            int first = out.index(0, column);
            for (int i = 0; i < count; i++) data[first + i * stride] = values[slots[from + i] * width + column];
        }
    }

    /** Writes one slot's values, not normalised, to {@code out} from the index {@code at}. */
    private void readRaw(Samples samples, int slot, float[] out, int at) {
        if (groups.length == 0) {
            // An input without groups is the previous action, which is at the start of the slot's state.
            System.arraycopy(samples.states(), slot * samples.stateSize(), out, at, channels);
        } else if (groups.length == 1) {
            convert(samples.observations(), groups[0], slot * positions * channels, positions * channels, out, at);
        } else {
            for (StackedGroup stacked : groups) {
                for (int position = 0; position < positions; position++) {
                    convert(
                            samples.observations(),
                            stacked,
                            (slot * positions + position) * stacked.channels,
                            stacked.channels,
                            out,
                            at + position * channels + stacked.firstChannel);
                }
            }
        }
    }

    private static void convert(
            Observations observations, StackedGroup stacked, int from, int count, float[] out, int at) {
        switch (stacked.type) {
            case FLOAT32 -> System.arraycopy(observations.floats(stacked.group), from, out, at, count);
            case UINT8 -> {
                byte[] values = observations.bytes(stacked.group);
                for (int i = 0; i < count; i++) out[at + i] = (values[from + i] & 0xff) * InputSpec.BYTE_SCALE;
            }
            case INT32 -> {
                int[] values = observations.ints(stacked.group);
                for (int i = 0; i < count; i++) out[at + i] = (float) values[from + i];
            }
        }
    }

    void updateStatistics(Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks) {
        if (normalizer == null) return;
        BatchMoments.Source source = (sums, from, to) -> {
            float[] raw = rawSample.get();
            for (int i = from; i < to; i++) {
                readRaw(samples, slots[i], raw, 0);
                for (int at = 0; at < raw.length; at += channels) sums.add(raw, at);
            }
        };
        normalizer.update(count, source, pool, ranks);
    }

    @Override
    public void save(Checkpoint checkpoint) {
        if (normalizer != null) normalizer.save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        if (normalizer != null) normalizer.load(checkpoint);
    }
}
