package dev.canter.gpu.learning;

import dev.canter.gpu.acting.GpuPolicy;
import dev.canter.gpu.acting.GpuRollout;
import dev.canter.gpu.network.BatchTable;
import dev.canter.gpu.network.GpuWeights;
import dev.canter.gpu.network.PreparedPasses;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.Collective;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.compute.EngineConfig;
import dev.canter.policy.compute.GradientEngine;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.LossTotals;
import dev.canter.policy.compute.Minibatch;
import dev.canter.policy.compute.StepRule;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.ppo.StepController;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs the minibatches of a PPO update on a device. For each, the host only queues a table of slots and a prepared
 * pass. The device decides each step by itself and logs its figures, which are passed to the {@link StepRule} at the
 * end.
 *
 * <p>With several ranks, the gradient goes through the host to be summed, so there is one wait for each minibatch.
 */
public final class GpuGradientEngine implements GradientEngine {
    // The variants of a pass.
    private static final int WHOLE = 0;
    private static final int GRADIENT_ONLY = 1;
    private static final int STEP_ONLY = 2;

    private record Queued(int samples, double allSamples) {}

    private final Workspace workspace;
    private final GpuWeights weights;
    private final Collective ranks;
    private final List<Loss> losses;
    private final List<LossTotals> totals;
    private final MinibatchPass pass;
    private final GpuRollout rollout;
    private final Runnable uploadColumns;
    private final PreparedPasses<Runnable> passes;

    /** Room for the batch table of each queued minibatch, one after another. */
    private final MemorySegment tables;

    private final long[] sequences;
    private final List<Queued> queued = new ArrayList<>();

    // The gradient on its way to and from the other ranks; empty with one rank.
    private final float[] exchanged;
    private final MemorySegment pinnedGradient;

    private @Nullable StepController controller;

    /** The losses must be PPO's two, the policy loss first. */
    public GpuGradientEngine(
            Workspace workspace, GpuPolicy policy, Experience experience, EngineConfig config, Collective ranks) {
        this.workspace = workspace;
        this.ranks = ranks;
        weights = policy.weights();
        losses = config.losses();
        totals = losses.stream().map(LossTotals::new).toList();
        pass = new MinibatchPass(
                workspace, weights, config, experience.samples().slots());
        workspace.allocate();
        rollout = new GpuRollout(experience.samples(), pass.records(), workspace);
        policy.fill(rollout);
        uploadColumns = pass.columns().uploader(workspace, experience);
        passes = new PreparedPasses<>(config.maxSamples(), this::prepare);
        boolean hasMemory = policy.spec().hasMemory();
        tables = workspace.pinned(pass.log().rows() * pass.records().table().maxWords(hasMemory));
        sequences = new long[hasMemory ? config.maxSamples() : 0];
        exchanged = new float[ranks.size() > 1 ? weights.layout().words() + MinibatchLog.STATISTICS : 0];
        pinnedGradient = workspace.pinned(exchanged.length);
    }

    private Runnable prepare(int variant, int rows) {
        var commands = new Commands();
        if (variant != STEP_ONLY) pass.computeGradient(commands, rows);
        if (variant == GRADIENT_ONLY) commands.add(new Command.Download(pass.gradient(), 0, pinnedGradient));
        if (variant == STEP_ONLY) commands.add(new Command.Upload(pinnedGradient, pass.gradient(), 0));
        if (variant != GRADIENT_ONLY) pass.step(commands, controller().limits());
        return workspace.prepare(commands);
    }

    @Override
    public void beginUpdate(int[] slots, int count, StepRule rule) {
        controller = (StepController) rule;
        rollout.complete(slots, count);
        pass.optimizer().begin(controller.start());
        uploadColumns.run();
    }

    @Override
    public void learnFrom(Minibatch batch, double allSamples) {
        if (queued.size() == pass.log().rows()) reportQueued();
        int rows = passes.rowsFor(batch.size());
        BatchTable table = pass.records().table();
        MemorySegment room =
                tables.asSlice(queued.size() * (tables.byteSize() / pass.log().rows()));
        MemorySegment written = table.write(room, batch, rows, (float) (1 / allSamples), queued.size(), sequences);
        workspace.enqueue(new Command.Upload(written, table.buffer(), 0));
        queued.add(new Queued(batch.size(), allSamples));
        weights.markChanged();
        passes.get(ranks.size() == 1 ? WHOLE : GRADIENT_ONLY, rows).run();
        if (ranks.size() == 1) return;

        workspace.finish();
        MemorySegment.ofArray(exchanged).copyFrom(pinnedGradient);
        ranks.sum(exchanged);
        pinnedGradient.copyFrom(MemorySegment.ofArray(exchanged));
        passes.get(STEP_ONLY, 0).run();
    }

    @Override
    public void endUpdate() {
        reportQueued();
        workspace.finish();
    }

    private void reportQueued() {
        List<Queued> minibatches = List.copyOf(queued);
        queued.clear();
        List<MinibatchLog.Row> rows = pass.log().read(workspace, minibatches.size());
        for (int i = 0; i < rows.size(); i++) {
            MinibatchLog.Row row = rows.get(i);
            for (int loss = 0, first = 0;
                    loss < losses.size();
                    first += losses.get(loss++).statistics()) {
                row.copyTo(totals.get(loss), first, losses.get(loss).statistics());
            }
            if (Double.isFinite(row.norm())) {
                pass.optimizer().countStep();
                controller().accept(minibatches.get(i).samples, minibatches.get(i).allSamples, row.norm());
            } else {
                controller().reject(weights.layout().parameterAt(row.firstNotFinite()));
            }
        }
    }

    private StepController controller() {
        return Objects.requireNonNull(controller);
    }

    @Override
    public LossTotals totals(Loss loss) {
        return totals.get(losses.indexOf(loss));
    }

    @Override
    public void readVector(String parameter, float[] into) {
        workspace.read(weights.values(), weights.layout().of(parameter).offset(), MemorySegment.ofArray(into));
    }

    @Override
    public void writeVector(String parameter, float[] values) {
        workspace.write(
                MemorySegment.ofArray(values),
                weights.values(),
                weights.layout().of(parameter).offset());
        weights.markChanged();
    }

    @Override
    public void save(Checkpoint checkpoint) {
        pass.optimizer().save(checkpoint);
    }

    @Override
    public void load(Checkpoint checkpoint) {
        pass.optimizer().load(checkpoint);
    }
}
