package dev.canter.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.settings.Binder;
import dev.canter.gpu.check.DeviceChecks;
import dev.canter.gpu.check.StartupCheck;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.network.NetworkPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DeviceChecksTest {
    private static ComputeBackend backend;

    @BeforeAll
    static void open() {
        backend = TestDevices.open();
    }

    @AfterAll
    static void close() {
        if (backend != null) backend.close();
    }

    @ParameterizedTest
    @MethodSource("dev.canter.gpu.check.DeviceChecks#names")
    @Tag("slow")
    void everyPartAgreesWithTheCpu(String name) {
        DeviceChecks.Result result = DeviceChecks.run(backend, name);

        assertThat(result.error()).as(result.where()).isLessThan(DeviceChecks.TOLERANCE);
    }

    @ParameterizedTest
    @MethodSource
    @Tag("slow")
    void theCheckAtTheStartPassesWithAnySwitchOfPpoTurned(String key, boolean value) {
        AgentSetup setup = AgentFixture.of(TestSpaces.MIXED).ppo(key, value).build().setup;

        assertThat(StartupCheck.require(backend, setup.network(), setup.ppo())).containsPattern("within .e-0[5-9]");
    }

    static Stream<Arguments> theCheckAtTheStartPassesWithAnySwitchOfPpoTurned() {
        return Binder.values("", Binder.defaults(PpoConfig.class)).entrySet().stream()
                .filter(setting -> setting.getValue() instanceof Boolean)
                .map(setting -> Arguments.of(setting.getKey(), !(Boolean) setting.getValue()));
    }

    @Test
    @Tag("slow")
    void aDeviceThatComputesSomethingElseIsRefusedAtTheStart() {
        AgentSetup setup = AgentFixture.of(TestSpaces.MIXED).build().setup;
        ComputeBackend faulty = TestDevices.proxy(ComputeBackend.class, (_, method, arguments) -> {
            if (method.getName().equals("place")) {
                ((NetworkPolicy) arguments[0])
                        .parameters()
                        .get("critic.hidden.0.bias")
                        .values()
                        .set(0, 1, 1);
            }
            return method.invoke(backend, arguments);
        });

        assertThat(StartupCheck.require(backend, setup.network(), setup.ppo())).contains("within");
        assertThatThrownBy(() -> StartupCheck.require(faulty, setup.network(), setup.ppo()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "disagrees with the CPU", "the values", "canter doctor --device", "device=cpu");
    }
}
