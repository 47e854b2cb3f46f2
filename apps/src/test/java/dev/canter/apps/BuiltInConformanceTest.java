package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.canter.common.BadInputException;
import dev.canter.env.conformance.ConformanceReport;
import dev.canter.env.conformance.Finding;
import dev.canter.env.conformance.Verdict;
import dev.canter.trainer.config.Settings;
import dev.canter.trainer.run.EnvironmentCheck;
import dev.canter.trainer.run.Installation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The kit on everything that is registered or bundled, so that a new environment is covered by being added. */
class BuiltInConformanceTest {
    private static final String NEEDS_MUJOCO = "canter setup mujoco";

    /** Settings that an environment cannot do without, or that make it quick. */
    private static final Map<String, String> SETTINGS = Map.of(
            "stragglers",
            "env.sleep_scale=0",
            "robot",
            "env.model=builtin:arm env.actions.joint_effort.scale=1"
                    + " env.observations.obs.joint_position.noise=0.1");

    /** What needs no backend, looks or physics, and so applies to all. */
    private static final List<Integer> UNIVERSAL = IntStream.concat(
                    IntStream.rangeClosed(1, 19), IntStream.of(21, 22, 23, 32, 33, 37, 38, 39, 40))
            .boxed()
            .toList();

    static Stream<String> inPureJava() {
        return Stream.concat(
                environments(false),
                Stream.of(
                        "env.id=reacher env.asynchronous=true env.servos=true env.max_payload=1",
                        "env.id=synthetic env.observation=[16,16,3] env.discrete=3 env.continuous=2"));
    }

    static Stream<String> heavy() {
        return Stream.concat(environments(true), Stream.of("env.id=stragglers env.sleep_scale=0.2"));
    }

    private static Stream<String> environments(boolean mujoco) {
        return Installation.environments().all().stream()
                .filter(factory -> factory.getClass().getPackageName().endsWith(".gym") == mujoco)
                .map(factory -> ("env.id=" + factory.name() + " " + SETTINGS.getOrDefault(factory.name(), "")).strip());
    }

    /** Those that give their environment more than its defaults. */
    static Stream<String> presets() {
        return BundledSettings.PRESETS.names().stream()
                .filter(name -> BundledSettings.PRESETS.settings(name).keys().stream()
                        .anyMatch(key -> key.startsWith("env.") && !key.equals("env.id")));
    }

    @ParameterizedTest
    @MethodSource("inPureJava")
    void anEnvironmentConforms(String settings) {
        check(Settings.empty().withOverrides(List.of(settings.split(" "))));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("heavy")
    void aHeavyEnvironmentConforms(String settings) {
        anEnvironmentConforms(settings);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("presets")
    void aPresetsEnvironmentConforms(String name) {
        check(BundledSettings.PRESETS.settings(name));
    }

    private static void check(Settings settings) {
        ConformanceReport report;
        try {
            report = EnvironmentCheck.of(settings)
                    .steps(60)
                    .timeBudget(Duration.ofHours(1))
                    .check();
        } catch (BadInputException e) {
            assumeFalse(
                    String.valueOf(e.getMessage()).contains(NEEDS_MUJOCO),
                    "MuJoCo is not installed: run " + NEEDS_MUJOCO);
            throw e;
        }

        report.assertPassed();
        assertThat(report.with(Verdict.PASSED))
                .as(report.toString())
                .extracting(Finding::number)
                .containsAll(UNIVERSAL);
        assertThat(report.with(Verdict.NOT_APPLICABLE))
                .noneMatch(finding -> finding.detail().startsWith("not checked"));
        assertThat(report.finding(38).detail()).startsWith("resumed");
    }
}
