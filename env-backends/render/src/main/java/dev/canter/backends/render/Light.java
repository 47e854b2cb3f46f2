package dev.canter.backends.render;

import dev.canter.env.scene.Color;

/** A colour in linear light that is being worked out. */
final class Light {
    double red;
    double green;
    double blue;

    /** To what a surface of this colour returns of so much light. */
    void set(Color color, double ofRed, double ofGreen, double ofBlue) {
        red = color.red() * ofRed;
        green = color.green() * ofGreen;
        blue = color.blue() * ofBlue;
    }

    void mix(Color other, double share) {
        red += share * (other.red() - red);
        green += share * (other.green() - green);
        blue += share * (other.blue() - blue);
    }
}
