package dev.canter.gpu.acting;

import dev.canter.env.space.ActionSpace;
import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.Launches;
import dev.canter.gpu.network.BatchTable;
import dev.canter.gpu.network.GpuNetwork;
import dev.canter.gpu.network.GpuWeights;
import dev.canter.gpu.network.RecordLayout;
import dev.canter.gpu.network.Records;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Command.MatrixView;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.Samples;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The buffers and commands of one step of acting: one upload, the network, and one download.
 *
 * <p>The <em>request</em> of a row is its slot, a random number for each value of its action, and its record. Its
 * <em>result</em> is the value and the features of frozen encoders, and if the call chooses an action, its
 * log-probability, the action, the next memory and the distribution.
 */
public final class ActingPass {
    // The words of a request and of a result that do not depend on the network.
    static final int RANDOM_AT = 1;
    static final int VALUE_AT = 0;
    static final int FEATURES_AT = 1;

    /** A larger batch is taken in parts, so that an actor's buffers stay within about a gigabyte. */
    private static final long MAX_FLOATS = 1 << 28;

    final int logProbabilityAt;
    final int memoryAt;
    final int distributionAt;

    private final int distributionWidth;
    private final NetworkSpec spec;
    private final Records requests;
    private final DeviceBuffer results;
    private final GpuNetwork network;

    /** Declares the buffers for {@code capacity} rows. */
    public ActingPass(Workspace workspace, GpuWeights weights, int capacity) {
        spec = weights.host().spec();
        ActionSpace actions = spec.environment().actions();
        int actionWords = actions.discreteWidth() + actions.continuousWidth();
        logProbabilityAt = FEATURES_AT + spec.cachedFeatures();
        memoryAt = logProbabilityAt + 1 + actionWords;
        distributionAt = memoryAt + spec.state().size() - spec.state().previousAction();
        distributionWidth = Samples.distributionWidth(actions);

        var layout = new RecordLayout(spec);
        int pitch = RANDOM_AT + actionWords + layout.words();
        BatchTable table = BatchTable.ofSingleSteps(workspace, capacity);
        requests =
                new Records(layout, workspace.buffer((long) capacity * pitch), pitch, RANDOM_AT + actionWords, table);
        results = workspace.buffer((long) capacity * resultWords(ActingMode.ACTION | ActingMode.DISTRIBUTION));
        network = new GpuNetwork(
                weights, requests, new GpuContext(workspace, weights.layout(), weights.values(), capacity, null));
    }

    /** The rows that an actor for batches of this size takes at a time. */
    public static int capacityFor(NetworkSpec spec, int batch) {
        long floats = spec.towers().stream()
                .mapToLong(tower -> tower.workspace(false))
                .sum();
        return Math.clamp(MAX_FLOATS / floats, 1, Math.max(1, batch));
    }

    Records requests() {
        return requests;
    }

    int resultWords(int mode) {
        if (!ActingMode.has(mode, ActingMode.ACTION)) return logProbabilityAt;
        return distributionAt + (ActingMode.has(mode, ActingMode.DISTRIBUTION) ? distributionWidth : 0);
    }

    /** The commands from pinned requests to pinned results. With a {@code rollout}, they keep the records in it. */
    Commands commands(int mode, int rows, MemorySegment from, MemorySegment to, @Nullable GpuRollout rollout) {
        boolean action = ActingMode.has(mode, ActingMode.ACTION);
        boolean value = ActingMode.has(mode, ActingMode.VALUE);
        Set<String> heads =
                action && value ? GpuNetwork.BOTH_HEADS : Set.of(action ? TowerSpec.ACTION : TowerSpec.VALUE);
        var result = new MatrixView(results, 0, resultWords(mode));

        var commands = new Commands();
        commands.add(new Command.Upload(from.asSlice(0, bytes(rows, requests.pitch())), requests.buffer(), 0));
        network.forward(commands, rows, heads);
        if (value) Launches.copy(commands, rows, 1, new MatrixView(network.head(TowerSpec.VALUE), 0, 1), result);
        if (action) {
            commands.launch(
                    "choose_actions",
                    Grid.of(rows),
                    List.of(
                            network.distribution(),
                            requests.arguments(),
                            rows,
                            ActingMode.has(mode, ActingMode.RANDOM)),
                    List.of(results, result.pitch(), logProbabilityAt),
                    ActingMode.has(mode, ActingMode.DISTRIBUTION) ? distributionAt : -1);
            network.copyMemory(
                    commands,
                    rows,
                    heads,
                    result.fromColumn(memoryAt - spec.state().previousAction()));
        }
        if (spec.cachedFeatures() > 0) {
            // The features of a tower that has not run go back as they came.
            int cachesAt = requests.offset() + requests.layout().featuresAt();
            var caches = new MatrixView(requests.buffer(), cachesAt, requests.pitch());
            network.copyCaches(commands, rows, heads, caches);
            Launches.copy(commands, rows, spec.cachedFeatures(), caches, result.fromColumn(FEATURES_AT));
        }
        if (rollout != null) keepRecords(commands, rows, rollout.records());
        commands.add(new Command.Download(results, 0, to.asSlice(0, bytes(rows, result.pitch()))));
        return commands;
    }

    private void keepRecords(Commands commands, int rows, Records rollout) {
        commands.launch(
                "keep_records",
                Grid.of((long) rows * rollout.pitch()),
                List.of(
                        rows,
                        rollout.pitch(),
                        requests.buffer(),
                        requests.offset(),
                        requests.pitch(),
                        rollout.buffer()));
    }

    private static long bytes(int rows, int words) {
        return (long) rows * words * Integer.BYTES;
    }
}
