package dev.canter.backends.gym;

import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the rows of a {@link GymTask}. The action is passed to the actuators as their controls. */
final class GymEnv extends SimEnv {
    private static final int TIME_LIMIT = 1000;

    private final String id;
    private final GymTask task;
    private final ResetNoise resetNoise;
    private final StateView[] observed;
    private final GymTask.Reward[] rewards;

    /** The sum of each part of the reward over the current episode, as [row][part]. */
    private final double[][] episodeSums;

    GymEnv(String id, GymTask task, ResetNoise resetNoise, Shard shard) {
        super(spec(task), shard, task.backend, task.substeps);
        this.id = id;
        this.task = task;
        this.resetNoise = resetNoise;
        observed = task.observed.toArray(StateView[]::new);
        rewards = task.rewards.toArray(GymTask.Reward[]::new);
        episodeSums = new double[shard.rows()][rewards.length];
    }

    private static EnvSpec spec(GymTask task) {
        List<ActionSpace.Bounds> bounds = task.backend.model().actuators().stream()
                .map(actuator -> new ActionSpace.Bounds((float) actuator.low(), (float) actuator.high()))
                .toList();
        int width = task.observed.stream().mapToInt(StateView::size).sum();
        return EnvSpec.of(ObservationSpace.vector(width), new ActionSpace(bounds, List.of()))
                .withTimeLimit(TIME_LIMIT)
                .withMetrics(task.rewards.stream().map(GymTask.Reward::name).toArray(String[]::new));
    }

    @Override
    protected void control(Actions actions, double[] controls) {
        for (int i = 0; i < controls.length; i++) controls[i] = actions.continuous()[i];
        for (int row = 0; row < rows(); row++) task.beforeStep(row);
    }

    @Override
    protected void judge(int row) {
        Step step = result(row);
        double total = 0;
        for (int i = 0; i < rewards.length; i++) {
            double value = rewards[i].valueOfRow().applyAsDouble(row);
            total += value;
            episodeSums[row][i] += value;
            step.metric(rewards[i].name(), episodeSums[row][i]);
        }
        step.reward(total);
        if (!task.isHealthy(row)) step.terminate();
    }

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {
        resetNoise.apply(episode(row).random(), backend().model(), batch, entry);
        Arrays.fill(episodeSums[row], 0);
    }

    @Override
    protected void observe(int row, boolean first, Observations out) {
        float[] values = out.floats(0);
        int at = row * out.width(0);
        for (StateView view : observed) {
            for (int i = 0; i < view.size(); i++) values[at++] = (float) view.get(row, i);
        }
    }

    @Override
    protected void saveTask(int row, DataOutput out) throws IOException {
        for (double sum : episodeSums[row]) out.writeDouble(sum);
    }

    @Override
    protected void loadTask(int row, DataInput in) throws IOException {
        for (int i = 0; i < rewards.length; i++) episodeSums[row][i] = in.readDouble();
    }

    @Override
    protected Map<String, Object> probe() {
        Map<String, Object> diagnostics = new LinkedHashMap<>(super.probe());
        diagnostics.put("task_version", id);
        return diagnostics;
    }
}
