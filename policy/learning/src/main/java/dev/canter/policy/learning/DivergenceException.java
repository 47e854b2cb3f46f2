package dev.canter.policy.learning;

/** Learning keeps producing values that are not finite. The weights are those of the last good step. */
public final class DivergenceException extends RuntimeException {
    public DivergenceException(String message) {
        super(message);
    }
}
