package dev.canter.policy.config;

/** The values of {@code policy.pretrained_part}: what a new run takes from pretrained weights. */
public enum PretrainedPart {
    ALL,
    /** The image encoders, without their last linear layer. */
    ENCODER
}
