package dev.canter.policy.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.config.Memory;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.network.Tower;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MaskTest {
    private static final int OPTIONS = 1000;

    @Test
    void aMillionDrawsWithMemoryHoldNoIllegalAction() {
        EnvSpec environment = EnvSpec.of(ObservationSpace.vector(1), ActionSpace.discrete(OPTIONS))
                .withActionMask();
        NetworkPolicy policy =
                SmallPolicies.initialized(SmallPolicies.recurrent(environment, Memory.GRU, 1, false, true));
        var samples = new Samples(policy.spec(), 1, false);
        byte[] mask = samples.observations().bytes(ObservationSpace.ACTION_MASK);
        var distribution = new ActionDistribution(policy.spec(), policy.parameters());
        Actor actor = policy.newActor(1);
        Tower tower = policy.newTowers(1, false)[0];
        Random[] random = {new Random(1)};
        int[] slot = {0};
        int illegal = 0;

        for (int legal = 0; legal < OPTIONS; legal++) {
            Arrays.fill(mask, (byte) 0);
            mask[legal] = 1;
            // The only legal option is far less likely than all the others.
            policy.parameters().get("action_head.bias").values().set(0, legal, -1000f * (legal + 1));
            actor.sample(samples, slot, 1, random);
            assertThat(samples.actions().discrete()[0]).isEqualTo(legal);
            tower.forward(samples, slot, 0, 1);
            distribution.read(tower.actionHead().outputs(), 0, samples, 0);
            for (int draw = 0; draw < 1000; draw++) {
                distribution.choose(samples, 0, random[0]);
                if (samples.actions().discrete()[0] != legal) illegal++;
            }
        }

        assertThat(illegal).isZero();
    }
}
