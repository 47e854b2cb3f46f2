import org.jspecify.annotations.NullMarked;

/** PointNav and ObjectNav in generated houses and glTF scenes. */
@NullMarked
@SuppressWarnings("module") // the modules that are exported to are built later
module dev.canter.backends.navigation {
    requires dev.canter.env;
    requires dev.canter.backends.render;
    requires com.fasterxml.jackson.databind;
    requires java.desktop; // textures
    requires static org.jspecify;

    exports dev.canter.backends.nav to
            dev.canter.apps;

    // Settings are bound to the parameter records by reflection.
    opens dev.canter.backends.nav.camera to
            dev.canter.env;
    opens dev.canter.backends.nav.episodes to
            dev.canter.env;
    opens dev.canter.backends.nav.floor to
            dev.canter.env;
    opens dev.canter.backends.nav.map to
            dev.canter.env;
    opens dev.canter.backends.nav.task to
            dev.canter.env;

    provides dev.canter.env.EnvFactory with
            dev.canter.backends.nav.task.NavigationFactory;
}
