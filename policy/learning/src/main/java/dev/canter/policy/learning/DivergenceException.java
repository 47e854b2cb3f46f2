package dev.canter.policy.learning;

/** Thrown when too many gradients in a row are not finite. The weights are still those of the last good step. */
public final class DivergenceException extends RuntimeException {
    public DivergenceException(String message) {
        super(message);
    }
}
