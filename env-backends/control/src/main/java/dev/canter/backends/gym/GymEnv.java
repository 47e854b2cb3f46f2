package dev.canter.backends.gym;

import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SimModel;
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

/** Rows of one task. An action is the actuators' controls. */
final class GymEnv extends SimEnv {
    private static final int TIME_LIMIT = 1000;

    private final GymFactory.Definition definition;
    private final Task task;
    private final View[] observed;
    private final Term[] terms;
    private final double[] totals;

    GymEnv(GymFactory.Definition definition, Task task, SimBackend backend, Shard shard) {
        super(spec(task, backend.model()), shard, backend, definition.substeps());
        this.definition = definition;
        this.task = task;
        observed = task.observation().toArray(View[]::new);
        terms = task.rewards().toArray(Term[]::new);
        totals = new double[shard.rows() * terms.length];
    }

    private static EnvSpec spec(Task task, SimModel model) {
        List<ActionSpace.Bounds> bounds = model.actuators().stream()
                .map(actuator -> new ActionSpace.Bounds((float) actuator.low(), (float) actuator.high()))
                .toList();
        int width = task.observation().stream().mapToInt(View::size).sum();
        return EnvSpec.of(ObservationSpace.vector(width), new ActionSpace(bounds, List.of()))
                .withTimeLimit(TIME_LIMIT)
                .withMetrics(task.rewards().stream().map(Term::name).toArray(String[]::new));
    }

    @Override
    protected void control(Actions actions, double[] controls) {
        for (int i = 0; i < controls.length; i++) controls[i] = actions.continuous()[i];
        for (int row = 0; row < rows(); row++) task.beforeStep(row);
    }

    @Override
    protected void judge(int row) {
        Step step = result(row);
        double reward = 0;
        for (int i = 0; i < terms.length; i++) {
            double value = terms[i].value().applyAsDouble(row);
            reward += value;
            totals[row * terms.length + i] += value;
            step.metric(terms[i].name(), totals[row * terms.length + i]);
        }
        step.reward(reward);
        if (!task.isHealthy(row)) step.terminate();
    }

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {
        definition.start().draw(episode(row).random(), backend().model(), batch, entry);
        Arrays.fill(totals, row * terms.length, (row + 1) * terms.length, 0);
    }

    @Override
    protected void observe(int row, boolean first, Observations out) {
        float[] values = out.floats(0);
        int at = row * out.width(0);
        for (View view : observed) {
            for (int i = 0; i < view.size(); i++) values[at++] = (float) view.get(row, i);
        }
    }

    @Override
    protected void saveTask(int row, DataOutput out) throws IOException {
        for (int i = 0; i < terms.length; i++) out.writeDouble(totals[row * terms.length + i]);
    }

    @Override
    protected void loadTask(int row, DataInput in) throws IOException {
        for (int i = 0; i < terms.length; i++) totals[row * terms.length + i] = in.readDouble();
    }

    @Override
    protected Map<String, Object> probe() {
        Map<String, Object> facts = new LinkedHashMap<>(super.probe());
        facts.put("task_version", definition.id());
        return facts;
    }
}
