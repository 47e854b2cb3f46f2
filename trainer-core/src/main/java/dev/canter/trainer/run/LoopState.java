package dev.canter.trainer.run;

import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import java.util.List;

/**
 * The training loop's own counters, as a resume state holds them.
 *
 * @param checkpoints how many numbered checkpoints have been written
 * @param checkpointStep the step of the last, or -1
 * @param endedEarlyAtBudget the budget, in words, that the run had when a stop rule ended it; otherwise empty
 * @param learningRate the rate that the next update would have had
 */
public record LoopState(
        long checkpoints,
        long checkpointStep,
        long droppedSteps,
        String endedEarlyAtBudget,
        double learningRate,
        List<String> presets) {
    public static final LoopState START = new LoopState(0, -1, 0, "", 0, List.of());

    private static final String COUNTERS = "trainer.counters";
    private static final String LEARNING_RATE = "trainer.learning_rate";
    private static final String ENDED_EARLY = "ended_early";
    private static final String PRESETS = "presets";

    public static LoopState of(Checkpoint checkpoint) {
        long[] counters =
                checkpoint.tensor(COUNTERS, Tensor.Type.I64, List.of(3)).longs();
        return new LoopState(
                counters[0],
                counters[1],
                counters[2],
                checkpoint.text(ENDED_EARLY),
                checkpoint.doubles(LEARNING_RATE, 1)[0],
                checkpoint.text(PRESETS).lines().toList());
    }

    public void save(Checkpoint checkpoint) {
        checkpoint.put(COUNTERS, Tensor.ofLongs(checkpoints, checkpointStep, droppedSteps));
        checkpoint.put(LEARNING_RATE, Tensor.of(learningRate));
        checkpoint.put(ENDED_EARLY, endedEarlyAtBudget);
        checkpoint.put(PRESETS, String.join("\n", presets));
    }
}
