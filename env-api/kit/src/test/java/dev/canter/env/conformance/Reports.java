package dev.canter.env.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Short checks whose depth does not depend on the machine's speed. */
final class Reports {
    private Reports() {}

    static ConformanceReport of(Conformance kit) {
        return kit.steps(60).timeBudget(Duration.ofDays(1)).check();
    }

    static List<Integer> numbers(ConformanceReport report, Verdict verdict) {
        return report.with(verdict).stream().map(Finding::number).toList();
    }

    /** Exactly these fail, listed with spaces, and the first of them says what was seen. */
    static void assertFails(ConformanceReport report, String statements, String seen) {
        List<Integer> expected =
                Stream.of(statements.split(" ")).map(Integer::valueOf).toList();
        assertThat(numbers(report, Verdict.FAILED))
                .as(report.with(Verdict.FAILED).toString())
                .containsExactlyInAnyOrderElementsOf(expected);
        Finding first = report.finding(expected.getFirst());
        assertThat(first.detail()).contains(seen);
        assertThat(first.expected()).isNotBlank();
        assertThat(first.fix()).isNotBlank();
    }
}
