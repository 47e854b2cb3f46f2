package dev.canter.env.conformance;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;

/** A {@link Statement}, the code that checks it, and the advice that a report gives if it fails. */
record ConformanceRule(Statement statement, String fix, Check check) {
    private static final Properties WORDING = loadWording();

    /** Every rule, in the order of the statements' numbers. */
    static final List<ConformanceRule> ALL = List.of(
            rule(1, SteppingRules::firstState),
            rule(2, SteppingRules::lazyStart),
            rule(3, RepeatabilityRules::repeatable),
            rule(4, RepeatabilityRules::anyWorkers),
            rule(5, RepeatabilityRules::independentRows),
            rule(6, SteppingRules::oneStep),
            rule(7, SteppingRules::callersActions),
            rule(8, TimeLimitRules::timeLimit),
            rule(9, TimeLimitRules::bothFlags),
            rule(10, TimeLimitRules::finiteHorizon),
            rule(11, AutoResetRules::automaticReset),
            rule(12, AutoResetRules::finalObservation),
            rule(13, AutoResetRules::noNeedlessReset),
            rule(14, AutoResetRules::oneResetCall),
            rule(15, ResetRules::manualReset),
            rule(16, ResetRules::cleanReset),
            rule(17, ResetRules::badResets),
            rule(18, TimeLimitRules::staggeredStarts),
            rule(19, ValidationRules::badActions),
            rule(20, ValidationRules::badControls),
            rule(21, ValidationRules::validValues),
            rule(22, ValidationRules::afterFailure),
            rule(23, DiagnosticsRules::timings),
            rule(24, BackendRules::capabilities),
            rule(25, BackendRules::settingState),
            rule(26, BackendRules::noMemory),
            rule(27, PhysicsRules::substeps),
            rule(28, PhysicsRules::trackedBodies),
            rule(29, DisturbanceRules::randomisation),
            rule(30, DisturbanceRules::forces),
            rule(31, PhysicsRules::completionTokens),
            rule(32, GuardRules::quietGuard),
            rule(33, GuardRules::dumps),
            rule(34, PlaybackRules::snapshotsAndFrames),
            rule(35, PlaybackRules::playback),
            rule(36, BackendRules::mocap),
            rule(37, DiagnosticsRules::diagnostics),
            rule(38, SavingRules::trainingState),
            rule(39, ResourceRules::cpuIds),
            rule(40, ResourceRules::closing));

    @FunctionalInterface
    interface Check {
        /** Returns a summary of what it exercised, or throws {@link ViolationException} or {@link SkipException}. */
        String run(CheckContext context);
    }

    private static ConformanceRule rule(int number, Check check) {
        String title = WORDING.getProperty(number + ".title");
        String text = WORDING.getProperty(number + ".text");
        String fix = WORDING.getProperty(number + ".fix", WORDING.getProperty("default.fix"));
        return new ConformanceRule(new Statement(number, title, text), fix, check);
    }

    private static Properties loadWording() {
        try (InputStream in = ConformanceRule.class.getResourceAsStream("statements.properties")) {
            var wording = new Properties();
            wording.load(in);
            return wording;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int number() {
        return statement.number();
    }

    Finding passed(String exercised) {
        return new Finding(statement, Verdict.PASSED, exercised, "", "");
    }

    Finding skipped(String reason) {
        return new Finding(statement, Verdict.NOT_APPLICABLE, reason, "", "");
    }

    Finding failed(String seen, String expected) {
        return new Finding(statement, Verdict.FAILED, seen, expected, fix);
    }
}
