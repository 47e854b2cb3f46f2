package dev.canter.env.guard;

import dev.canter.env.EnvException;
import dev.canter.env.TrainingState;
import dev.canter.env.VectorEnv;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the exact state of all rows at a recent step, and the actions since, so that {@link Replay} can simulate those
 * steps again. It stays empty if the environment cannot save its state.
 */
final class ActionJournal {
    /** The steps between two saved states. Saving allocates, so it is kept rare. */
    static final int SAVE_INTERVAL = 128;

    private final VectorEnv env;
    private final float[][] continuous;
    private final int[][] discrete;
    private boolean canSave;
    private @Nullable TrainingState saved;
    private int count;

    ActionJournal(VectorEnv env) {
        this.env = env;
        canSave = env.canSaveState();
        // The extra slot is for actions that were refused, and so never began a step.
        int slots = canSave ? SAVE_INTERVAL + 1 : 0;
        continuous = new float[slots][env.rows() * env.spec().actions().continuousWidth()];
        discrete = new int[slots][env.rows() * env.spec().actions().discreteWidth()];
    }

    void beforeStep(Actions actions) {
        if (canSave && (saved == null || count >= SAVE_INTERVAL)) save();
        add(actions);
    }

    private void save() {
        clear();
        try {
            saved = env.exportState();
        } catch (EnvException e) {
            // A failure to save must not stop the run here. The run's first checkpoint will report it.
            canSave = false;
        }
    }

    void add(Actions actions) {
        if (saved == null) return;
        System.arraycopy(actions.continuous(), 0, continuous[count], 0, actions.continuous().length);
        System.arraycopy(actions.discrete(), 0, discrete[count], 0, actions.discrete().length);
        count++;
    }

    void clear() {
        saved = null;
        count = 0;
    }

    void addTo(Npz arrays, int[] rows) {
        if (saved == null) return;
        ActionSpace space = env.spec().actions();
        arrays.put(DumpKeys.SAVED_STEP, saved.stepCounter());
        List<float[]> recorded = Arrays.asList(continuous).subList(0, count);
        arrays.put(DumpKeys.ACTIONS, NpyArray.ofRows(recorded, rows, space.continuousWidth()));
        int width = space.discreteWidth();
        long[] choices = Arrays.stream(discrete, 0, count)
                .flatMapToInt(step ->
                        Arrays.stream(rows).flatMap(row -> Arrays.stream(step, row * width, (row + 1) * width)))
                .asLongStream()
                .toArray();
        arrays.put(DumpKeys.DISCRETE_ACTIONS, NpyArray.of(choices).shaped(count, rows.length, width));
        for (int i = 0; i < rows.length; i++) {
            arrays.put(DumpKeys.SAVED_STATE + i, NpyArray.of(saved.rows().get(rows[i])));
        }
    }
}
