package dev.canter.trainer;

import dev.canter.common.BadInputException;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.deploy.TrainedPolicy;

/** Keeps a resume from giving saved weights another meaning, as other action bounds or reordered groups would. */
final class SavedSpaces {
    private SavedSpaces() {}

    static void requireSame(Checkpoint state, EnvSpec offered) {
        EnvSpec trained = TrainedPolicy.environmentOf(state).orElse(offered);
        if (trained.observations().equals(offered.observations())
                && trained.actions().equals(offered.actions())) {
            return;
        }
        throw new BadInputException(state.source() + " was trained on observations " + trained.observations()
                + " and actions " + trained.actions() + ", but the environment now has " + offered.observations()
                + " and " + offered.actions() + "; restore its spaces to resume, or start a new run with"
                + " policy.pretrained_weights");
    }
}
