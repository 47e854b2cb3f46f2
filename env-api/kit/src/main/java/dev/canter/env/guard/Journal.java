package dev.canter.env.guard;

import dev.canter.env.EnvException;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An exact state of all rows from a recent step, and the actions since: all that it takes to repeat those steps. */
final class Journal {
    /** The steps between two saved states. Saving allocates, so it is kept rare. */
    static final int SPAN = 128;

    private final VectorEnv env;
    private final float[][] continuous;
    private final int[][] discrete;
    private boolean possible;
    private @Nullable TrainingState saved;
    private int count;

    Journal(VectorEnv env) {
        this.env = env;
        possible = env.canSaveState();
        // One more holds actions that were refused.
        int slots = possible ? SPAN + 1 : 0;
        continuous = new float[slots][env.rows() * env.spec().actions().continuousWidth()];
        discrete = new int[slots][env.rows() * env.spec().actions().discreteWidth()];
    }

    void begin(Actions actions) {
        if (possible && (saved == null || count >= SPAN)) save();
        add(actions);
    }

    private void save() {
        forget();
        try {
            saved = env.exportState();
        } catch (EnvException _) {
            // The guard must not be what stops a run. Its first checkpoint will say what is wrong.
            possible = false;
        }
    }

    void add(Actions actions) {
        if (saved == null) return;
        System.arraycopy(actions.continuous(), 0, continuous[count], 0, actions.continuous().length);
        System.arraycopy(actions.discrete(), 0, discrete[count], 0, actions.discrete().length);
        count++;
    }

    void forget() {
        saved = null;
        count = 0;
    }

    void addTo(Map<String, NpyArray> arrays, int[] chosen) {
        if (saved == null) return;
        ActionSpace space = env.spec().actions();
        arrays.put(Entries.SAVED_STEP, NpyArray.scalar(saved.stepCounter()));
        arrays.put(
                Entries.ACTIONS,
                NpyArray.ofRows(Arrays.asList(continuous).subList(0, count), chosen, space.continuousWidth()));
        int width = space.discreteWidth();
        long[] choices = Arrays.stream(discrete, 0, count)
                .flatMapToInt(step ->
                        Arrays.stream(chosen).flatMap(row -> Arrays.stream(step, row * width, (row + 1) * width)))
                .asLongStream()
                .toArray();
        arrays.put(Entries.DISCRETE_ACTIONS, NpyArray.of(choices).shaped(count, chosen.length, width));
        for (int i = 0; i < chosen.length; i++) {
            arrays.put(Entries.SAVED_STATE + i, NpyArray.of(saved.rows().get(chosen[i])));
        }
    }
}
