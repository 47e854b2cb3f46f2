package dev.canter.policy.deploy;

import dev.canter.env.Action;
import dev.canter.env.Observation;
import dev.canter.env.space.Actions;
import dev.canter.policy.Actor;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Plays a {@link TrainedPolicy}, one episode at a time, and holds the policy's recurrent state for that episode. Use it
 * from one thread at a time. The {@link Action} that it returns is within the action space's bounds, and is overwritten
 * by the next call.
 */
public final class PolicyEpisode {
    private static final int[] ONLY_SLOT = {0};

    private final Actor actor;
    private final Samples samples;
    private final SingleObservation observation;
    private final RandomGenerator @Nullable [] random;
    private final Actions actions;
    private final Action action = new Action() {
        @Override
        public int discrete(int decision) {
            return actions.discrete()[decision];
        }

        @Override
        public float continuous(int index) {
            return actions.continuous()[index];
        }
    };

    PolicyEpisode(Policy policy, @Nullable RandomGenerator random) {
        this.random = random == null ? null : new RandomGenerator[] {random};
        actor = policy.newActor(1);
        samples = new Samples(policy.spec(), 1, false);
        observation = new SingleObservation(samples.observations(), policy.spec());
        actions = new Actions(samples.actions().space(), 1);
    }

    /** Clears the recurrent state. Call it when a new episode starts. */
    public void reset() {
        samples.clearState(0);
    }

    /** Chooses an action, for a policy whose actor reads a single group of floats. */
    public Action act(float... values) {
        observation.begin();
        observation.put(values);
        return chooseAction();
    }

    /**
     * Acts on the observation that {@code observer} writes, which may be {@code env::observe}. Groups that only the
     * critic reads may be left out.
     */
    public Action act(Consumer<Observation> observer) {
        observation.begin();
        observer.accept(observation);
        return chooseAction();
    }

    private Action chooseAction() {
        observation.requireComplete();
        if (random == null) {
            actor.chooseGreedily(samples, ONLY_SLOT, 1);
        } else {
            actor.sample(samples, ONLY_SLOT, 1, random);
        }
        actor.deliver(samples, 0, actions, 0);
        return action;
    }
}
