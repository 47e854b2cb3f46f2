package dev.canter.env;

import dev.canter.env.space.Actions;
import dev.canter.env.space.Observations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The batched twin of {@link ScriptedEnv}: it logs its hooks, and a row that takes action 1 terminates. */
class ScriptedVectorEnv extends VectorEnv {
    final List<String> calls = new ArrayList<>();
    private final int[] counts;
    private int[] controls;
    private int resets;

    ScriptedVectorEnv(Shard shard) {
        super(ScriptedEnv.SPEC, shard);
        counts = new int[shard.rows()];
    }

    ScriptedVectorEnv(int rows) {
        this(new Shard(rows, new EnvOptions(1)));
    }

    @Override
    protected void applyActions(Actions actions) {
        calls.add("apply");
        controls = actions.discrete();
    }

    @Override
    protected void advance() {
        calls.add("advance");
        for (int row = 0; row < rows(); row++) counts[row]++;
    }

    @Override
    protected void updateState(Observations out) {
        calls.add("update");
        for (int row = 0; row < rows(); row++) {
            out.floats(0)[row] = counts[row];
            result(row).reward(counts[row]);
            if (controls[row] == 1) result(row).terminate();
        }
        Arrays.fill(controls, -1);
    }

    @Override
    protected void resetRows(int[] rows, int count, Observations out) {
        calls.add("reset " + Arrays.toString(Arrays.copyOf(rows, count)));
        resets++;
        for (int i = 0; i < count; i++) {
            counts[rows[i]] = 0;
            out.floats(0)[rows[i]] = 0;
            episode(rows[i]).info("call", resets);
        }
    }
}
