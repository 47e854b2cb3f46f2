package dev.canter.policy.config;

/** The network that reads an image. */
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
