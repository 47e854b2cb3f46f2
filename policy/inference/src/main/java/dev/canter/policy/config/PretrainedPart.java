package dev.canter.policy.config;

/** What a new run takes from pretrained weights. */
public enum PretrainedPart {
    ALL,
    /** The image encoders, without their last linear layer. */
    ENCODER
}
