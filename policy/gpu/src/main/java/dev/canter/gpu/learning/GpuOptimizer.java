package dev.canter.gpu.learning;

import dev.canter.gpu.layer.WeightLayout;
import dev.canter.gpu.network.GpuWeights;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.DeviceBuffer;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Grid;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Resumable;
import dev.canter.policy.compute.AdamMoments;
import dev.canter.policy.ppo.AdaptiveLearningRate;
import dev.canter.policy.ppo.EntropyWeight;
import dev.canter.policy.ppo.StepController;
import dev.canter.policy.spec.GaussianSpec;
import dev.canter.policy.spec.NetworkSpec;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Adam on a device, with the rules that decide each step: clipping, skipping, and the adaptive rate and entropy. */
final class GpuOptimizer implements Resumable {
    /** The state has this many words, which {@code losses.cl} names. The host sets the first ones. */
    private static final int STATE_WORDS = 14;

    private final Workspace workspace;
    private final GpuWeights weights;
    private final float epsilon;
    private final DeviceBuffer state;
    private final DeviceBuffer squaresOfGroups;
    private final DeviceBuffer means;
    private final DeviceBuffer squares;
    private long steps;

    GpuOptimizer(Workspace workspace, GpuWeights weights, double epsilon) {
        this.workspace = workspace;
        this.weights = weights;
        this.epsilon = (float) epsilon;
        state = workspace.buffer(STATE_WORDS);
        squaresOfGroups = workspace.buffer(Gpu.GROUP_SIZE);
        means = workspace.buffer(weightCount());
        squares = workspace.buffer(weightCount());
    }

    int weightCount() {
        return weights.layout().words();
    }

    DeviceBuffer state() {
        return state;
    }

    /** Sends the state with which an update starts. */
    void begin(StepController.Start start) {
        EntropyWeight.Moments entropy = start.entropyMoments();
        float[] words = {
            (float) start.clip(),
            (float) start.advantageMean(),
            (float) start.advantageScale(),
            (float) start.learningRate(),
            (float) start.entropyWeight(),
            (float) entropy.first(),
            (float) entropy.second(),
            (float) entropy.steps(),
            (float) steps,
            0 // no step has been taken in this update
        };
        workspace.write(MemorySegment.ofArray(words), state, 0);
    }

    /** Call it for each step that the log shows was taken. */
    void countStep() {
        steps++;
    }

    void step(
            Commands commands,
            StepController.Limits limits,
            DeviceBuffer table,
            DeviceBuffer gradient,
            DeviceBuffer log) {
        int count = weightCount();
        // One group then adds up the groups' sums, with a thread for each.
        int groups = Math.min(Gpu.GROUP_SIZE, Grid.of(count).x());
        commands.launch("square_gradient", new Grid(groups, 1, 1), count, gradient, squaresOfGroups);
        commands.launch(
                "decide_step",
                new Grid(1, 1, 1),
                List.of(table, squaresOfGroups, groups, gradient, count),
                List.of((float) limits.maxGradientNorm(), limits.widensNorm(), (float) limits.desiredKl()),
                List.of((float) AdaptiveLearningRate.FACTOR, (float) AdaptiveLearningRate.MIN, (float)
                        AdaptiveLearningRate.MAX),
                List.of((float) limits.minEntropyWeight(), (float) limits.entropyTarget(), epsilon, state, log));

        NetworkSpec spec = weights.host().spec();
        GaussianSpec gaussian = spec.gaussian();
        var spreads = spec.hasFreeSpreads()
                ? weights.layout().of(gaussian.parameter())
                : new WeightLayout.Placement(0, 0, 0, 0);
        commands.launch(
                "adam",
                Grid.of(count),
                List.of(
                        count,
                        state,
                        epsilon,
                        spreads.offset(),
                        spreads.columns(),
                        gaussian.minSpread(),
                        gaussian.maxSpread()),
                List.of(gradient, means, squares, weights.values()));
    }

    @Override
    public void save(Checkpoint checkpoint) {
        var moments = new AdamMoments(weights.host().parameters());
        workspace.read(means, 0, WeightLayout.mirrored(moments.means()));
        workspace.read(squares, 0, WeightLayout.mirrored(moments.squares()));
        moments.save(steps, checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        var moments = new AdamMoments(weights.host().parameters());
        steps = moments.load(checkpoint);
        workspace.write(WeightLayout.mirrored(moments.means()), means, 0);
        workspace.write(WeightLayout.mirrored(moments.squares()), squares, 0);
    }
}
