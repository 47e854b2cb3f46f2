import org.jspecify.annotations.NullMarked;

/** The software renderer and the playback window. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.backends.render {
    requires dev.canter.env;
    requires java.desktop;
    requires static org.jspecify;

    exports dev.canter.backends.text to
            dev.canter.backends.navigation;

    provides dev.canter.env.scene.Renderer with
            dev.canter.backends.render.SoftwareRenderer;
    provides dev.canter.env.play.Display with
            dev.canter.backends.window.SwingDisplay;
}
