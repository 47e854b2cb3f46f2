package dev.canter.gpu.acting;

import dev.canter.gpu.network.BatchTable;
import dev.canter.gpu.network.GpuInput;
import dev.canter.gpu.network.PreparedPasses;
import dev.canter.gpu.network.Records;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.compute.Minibatch;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.stats.BatchMoments;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Measures a rollout's images for the observation normaliser, from their records on the device. The device sums each
 * channel of each image, and the host combines these sums in double precision. Vectors are measured on the host alone.
 */
final class ImageMoments implements BatchMoments.Source {
    /** The count, origin, unit, sum and sum of squares that {@code measure_image} writes. */
    private static final int SUMMARY_WORDS = 5;

    private final Workspace workspace;
    private final InputSpec input;
    private final List<GpuInput.Part> parts;
    private final Records records;
    private final DeviceBuffer ranges;
    private final DeviceBuffer summaries;
    private final MemorySegment table;
    private final PreparedPasses<Runnable> passes;
    private int count;

    ImageMoments(Workspace workspace, InputSpec input, NetworkSpec network, Records rollout, int slots) {
        this.workspace = workspace;
        this.input = input;
        parts = GpuInput.partsOf(input, network, rollout.layout());
        records = new Records(
                rollout.layout(), rollout.buffer(), rollout.pitch(), 0, BatchTable.declare(workspace, slots, 1));
        ranges = workspace.buffer(2L * channels());
        summaries = workspace.buffer((long) slots * channels() * SUMMARY_WORDS);
        workspace.allocate();
        table = workspace.pinned(records.table().maxWords(false));
        passes = new PreparedPasses<>(slots, (_, rows) -> workspace.prepare(commands(rows)));
    }

    private int channels() {
        return input.shape().channels();
    }

    private Commands commands(int rows) {
        var commands = new Commands();
        for (GpuInput.Part part : parts) {
            commands.launch(
                    "measure_image",
                    new Grid(rows, part.channels(), 1),
                    List.of(records.arguments(), input.shape().positions(), part.arguments()),
                    List.of(channels(), ranges, summaries));
        }
        return commands;
    }

    /** Makes the first {@code count} of {@code slots} the one item that {@link #addTo} measures. */
    ImageMoments of(int[] slots, int count) {
        this.count = count;
        Minibatch all = new Minibatch(slots, new boolean[0]).select(0, count);
        MemorySegment written = records.table().write(table, all, passes.rowsFor(count), 0, 0, new long[0]);
        workspace.enqueue(new Command.Upload(written, records.table().buffer(), 0));
        return this;
    }

    @Override
    public void addTo(BatchMoments.Sums sums, int from, int to) {
        float[] limits = new float[2 * channels()];
        for (int channel = 0; channel < channels(); channel++) {
            limits[2 * channel] = (float) sums.low(channel);
            limits[2 * channel + 1] = (float) sums.high(channel);
        }
        workspace.write(MemorySegment.ofArray(limits), ranges, 0);
        passes.get(0, passes.rowsFor(count)).run();
        float[] all = new float[count * channels() * SUMMARY_WORDS];
        workspace.read(summaries, 0, MemorySegment.ofArray(all));
        for (int at = 0; at < all.length; at += SUMMARY_WORDS) {
            if (all[at] == 0) continue;
            double unit = all[at + 2];
            int channel = at / SUMMARY_WORDS % channels();
            sums.addSums(channel, all[at], all[at + 1], unit * all[at + 3], unit * unit * all[at + 4]);
        }
    }
}
