package dev.canter.env.conformance;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The result of {@link Conformance#check}: a finding for each statement, in the order of their numbers. */
public record ConformanceReport(String environment, long seed, List<Finding> findings) {
    public ConformanceReport {
        findings = List.copyOf(findings);
    }

    /** Whether no statement failed. */
    public boolean passed() {
        return with(Verdict.FAILED).isEmpty();
    }

    public List<Finding> with(Verdict verdict) {
        return findings.stream().filter(finding -> finding.verdict() == verdict).toList();
    }

    public Finding finding(int number) {
        return findings.stream()
                .filter(finding -> finding.number() == number)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("statement " + number + " is not in this report"));
    }

    /** Throws an {@link AssertionError} that lists the failures, if there are any. */
    public ConformanceReport assertPassed() {
        if (passed()) return this;
        throw new AssertionError(summary() + System.lineSeparator() + table(with(Verdict.FAILED)));
    }

    /** One line that counts the verdicts. */
    public String summary() {
        return environment + " with seed " + seed + ": "
                + Stream.of(Verdict.values())
                        .map(verdict -> with(verdict).size() + " " + verdict)
                        .collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return table(findings) + System.lineSeparator().repeat(2) + summary();
    }

    private static String table(List<Finding> rows) {
        return rows.stream().map(Finding::toString).collect(Collectors.joining(System.lineSeparator()));
    }
}
