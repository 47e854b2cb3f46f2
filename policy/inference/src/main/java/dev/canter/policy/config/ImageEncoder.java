package dev.canter.policy.config;

/** The values of {@code policy.encoder}: the network that turns an image into a vector. */
public enum ImageEncoder {
    /** None: the image is one long vector. */
    FLATTEN,
    SIMPLE_CNN,
    RESNET18,
    RESNET50,
    SE_RESNET50,
    RESNEXT50,
    SE_RESNEXT50,
    SE_RESNEXT101
}
