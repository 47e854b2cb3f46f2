package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.policy.Policy;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.learning.LockstepStorage;
import dev.canter.trainer.Training;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerRefusalTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{1} = {2} with {0}")
    @CsvSource({
        "ppo, rl.ver.variable_experience, false",
        "ppo, rl.ver.num_inference_workers, 2",
        "ver, rl.ver.num_inference_workers, 0",
        "ver, rl.ver.inference_workers, 2",
        "ver, rl.ppo.use_double_buffered_sampler, true"
    })
    void aSettingThatDoesNotApplyIsNamedBeforeAnyWork(String trainer, String key, String value) {
        Training.Builder training = VerRuns.tiny(NumberedEnv::new, folder)
                .set("trainer_name", trainer)
                .set(key, value);

        assertThatThrownBy(training::run).isInstanceOf(BadInputException.class).hasMessageContaining(key);
        assertThat(folder.resolve("train.log")).doesNotExist();
    }

    @Test
    void anAgentWithLockStepStorageIsToldWhereToGetItsOwn() {
        assertThatThrownBy(() -> CustomVerAgent.train(VerRuns.tiny(NumberedEnv::new, folder), setup -> {
                    var storage = new LockstepStorage(
                            setup.network(), setup.ppo(), setup.rows(), setup.pool(), setup.ranks());
                    return new SingleAgentManager(setup, AgentParts.standard(setup, storage, List.of()));
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("AgentSetup.newStorage()");
        assertThat(VerRuns.collectingThreads()).isEmpty();
    }

    @Test
    void aPolicyClassOfOnesOwnTrainsButIsNotReplacedByACopyForOverlap() {
        Function<AgentSetup, AgentManager> agent = setup -> {
            AgentParts parts = AgentParts.standard(setup);
            var own = (Policy) java.lang.reflect.Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {Policy.class},
                    (_, method, arguments) -> method.invoke(parts.policy(), arguments));
            return new SingleAgentManager(setup, new AgentParts(own, parts.storage(), parts.updater()));
        };

        assertThat(CustomVerAgent.train(VerRuns.tiny(NumberedEnv::new, folder.resolve("plain")), agent)
                        .updates())
                .isEqualTo(6);
        assertThatThrownBy(() -> CustomVerAgent.train(
                        VerRuns.tiny(NumberedEnv::new, folder.resolve("overlap"))
                                .set(VerRuns.OVERLAP, true),
                        agent))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(VerRuns.OVERLAP, "set it to false");
    }
}
