package dev.canter.env.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs short checks, whose length does not depend on the speed of the machine, and asserts on their reports. */
final class ReportAssertions {
    private ReportAssertions() {}

    static ConformanceReport check(Conformance kit) {
        return kit.steps(60).timeBudget(Duration.ofDays(1)).check();
    }

    static List<Integer> numbers(ConformanceReport report, Verdict verdict) {
        return report.with(verdict).stream().map(Finding::number).toList();
    }

    /** Exactly these statements fail, listed with spaces, and the detail of the first contains {@code seen}. */
    static void assertFails(ConformanceReport report, String statements, String seen) {
        List<Integer> expected =
                Stream.of(statements.split(" ")).map(Integer::valueOf).toList();
        assertThat(numbers(report, Verdict.FAILED))
                .as(report.with(Verdict.FAILED).toString())
                .containsExactlyInAnyOrderElementsOf(expected);
        Finding first = report.finding(expected.get(0));
        assertThat(first.detail()).contains(seen);
        assertThat(first.expected()).isNotBlank();
        assertThat(first.fix()).isNotBlank();
    }
}
