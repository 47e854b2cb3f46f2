package dev.canter.gpu.learning;

import dev.canter.env.space.ActionSpace;
import dev.canter.gpu.layer.BiasGradient;
import dev.canter.gpu.layer.GpuContext;
import dev.canter.gpu.layer.GradientSums;
import dev.canter.gpu.network.BatchTable;
import dev.canter.gpu.network.GpuNetwork;
import dev.canter.gpu.network.GpuWeights;
import dev.canter.gpu.network.RecordLayout;
import dev.canter.gpu.network.Records;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Grid;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.ppo.StepController;
import dev.canter.policy.ppo.ValueLoss;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The buffers and commands that take one minibatch forward, through PPO's losses and backward. */
public final class MinibatchPass {
    private final PpoConfig config;
    private final Records records;
    private final SlotColumns columns;
    private final GradientSums sums;
    private final GpuNetwork network;
    private final DeviceBuffer actionGradient;
    private final DeviceBuffer valueGradient;
    private final DeviceBuffer spreadGradient;
    private final @Nullable BiasGradient spreadSum;
    private final ObjIntConsumer<Commands> finalSum;
    private final DeviceBuffer statistics;
    private final MinibatchLog log;
    private final GpuOptimizer optimizer;

    /** Declares all buffers of a learner, the rollout of this many slots included. */
    public MinibatchPass(Workspace workspace, GpuWeights weights, EngineConfig engine, long slots) {
        NetworkSpec spec = weights.host().spec();
        ActionSpace actions = spec.environment().actions();
        config = ppoConfigOf(engine);
        int capacity = engine.maxSamples();
        var layout = new RecordLayout(spec);
        BatchTable table = BatchTable.declare(workspace, capacity, engine.longestSequence());
        records = new Records(layout, workspace.buffer(slots * layout.words()), layout.words(), 0, table);
        columns = new SlotColumns(workspace, actions, slots, config.useAdaptiveLr());

        sums = new GradientSums(workspace, weights.layout().words() + MinibatchLog.STATISTICS, capacity);
        var context = new GpuContext(workspace, weights.layout(), weights.values(), capacity, sums);
        network = new GpuNetwork(weights, records, context);
        actionGradient = context.batchOf(Shape.vector(spec.gaussian().headWidth(actions)));
        valueGradient = context.batchOf(Shape.vector(1));
        int spreads = spec.hasFreeSpreads() ? actions.continuousWidth() : 0;
        spreadGradient = context.batchOf(Shape.vector(spreads));
        spreadSum = spreads == 0
                ? null
                : new BiasGradient(
                        context,
                        capacity,
                        spreads,
                        weights.layout().of(spec.gaussian().parameter()),
                        Activation.NONE);
        finalSum = sums.finalSum();

        statistics = context.batchOf(Shape.vector(MinibatchLog.STATISTICS));
        log = new MinibatchLog(workspace, config, table.maxWords(spec.hasMemory()));
        optimizer = new GpuOptimizer(workspace, weights, engine.adamEpsilon());
    }

    private static PpoConfig ppoConfigOf(EngineConfig engine) {
        return engine.losses().stream()
                .flatMap(loss -> loss instanceof ValueLoss(PpoConfig config) ? Stream.of(config) : Stream.empty())
                .findFirst()
                .orElseThrow();
    }

    /** The rollout's records. */
    public Records records() {
        return records;
    }

    SlotColumns columns() {
        return columns;
    }

    /** The gradient of the weights, followed by the sums of the statistics. */
    DeviceBuffer gradient() {
        return sums.gradient();
    }

    MinibatchLog log() {
        return log;
    }

    GpuOptimizer optimizer() {
        return optimizer;
    }

    /** Adds the commands that compute this rank's {@link #gradient}. */
    void computeGradient(Commands commands, int rows) {
        DeviceBuffer table = records.table().buffer();
        network.forward(commands, rows, GpuNetwork.BOTH_HEADS);
        commands.launch(
                "policy_loss",
                Grid.of(rows),
                List.of(network.distribution(), records.arguments(), rows),
                List.of(columns.chosenOptions, columns.chosenValues, columns.logProbabilities),
                List.of(columns.advantages, columns.weights, config.useAdaptiveLr(), columns.distributions),
                List.of(optimizer.state(), actionGradient, spreadGradient, statistics));
        commands.launch(
                "value_loss",
                Grid.of(rows),
                List.of(table, rows, network.head(TowerSpec.VALUE), columns.values, columns.returns, columns.weights),
                List.of(config.useClippedValueLoss(), (float) config.valueClipParam(), (float) config.valueLossCoef()),
                List.of(valueGradient, statistics));
        commands.launch(
                "total_statistics",
                new Grid(MinibatchLog.STATISTICS, 1, 1),
                List.of(table, rows, statistics, log.buffer(), gradient(), optimizer.weightCount()));
        if (spreadSum != null) spreadSum.compute(commands, rows, spreadGradient, spreadGradient);
        network.backward(commands, rows, Map.of(TowerSpec.ACTION, actionGradient, TowerSpec.VALUE, valueGradient));
        finalSum.accept(commands, rows);
    }

    /** Adds the commands that decide on a step and take it. */
    void step(Commands commands, StepController.Limits limits) {
        optimizer.step(commands, limits, records.table().buffer(), gradient(), log.buffer());
    }
}
