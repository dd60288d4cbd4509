// Objects that come from the start-up cache have the identities that the library relies on, also after they move.
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor.Requires;
import java.nio.file.spi.FileSystemProvider;
import java.util.*;
import java.util.jar.Attributes;

public class Archived {
    static void show() {
        Module base = Object.class.getModule();
        Module sql = ModuleLayer.boot().findModule("java.sql").orElseThrow();
        System.out.println((base.getName() == "java.base") + " " + (new String("java.sql").intern() == sql.getName()));
        System.out.println((sql == java.sql.Date.class.getModule()) + " " + sql.getClassLoader().getName());
        System.out.println(sql.canRead(base) + " " + base.isExported("java.lang") + " " + base.isExported("jdk.internal.misc"));
        System.out.println(new java.sql.Timestamp(0).getTime() + " " + (int[].class.getModule() == base));
        System.out.println(sql.getDescriptor().requires().stream()
            .filter(requires -> requires.modifiers().contains(Requires.Modifier.TRANSITIVE))
            .map(Requires::name).sorted().toList());
        System.out.println(Requires.Modifier.valueOf("STATIC") == Requires.Modifier.STATIC);
        System.out.println(ModuleLayer.boot().parents().get(0) == ModuleLayer.empty());
        System.out.println(ModuleLayer.boot().configuration().parents().get(0) == Configuration.empty());
        System.out.println((Integer.valueOf(127) == Integer.valueOf(127)) + " " + (List.of() == List.copyOf(new ArrayList<>())));
        System.out.println((new Locale.Builder().setLanguage("en").build().getLanguage() == Locale.US.getLanguage())
            + " " + Attributes.Name.MAIN_CLASS.equals(new Attributes.Name("main-class")));
        System.out.println(FileSystemProvider.installedProviders().stream().map(FileSystemProvider::getScheme).sorted().toList());
        System.out.println(ClassLoader.getSystemClassLoader().getResource("Archived.class") != null);
    }

    public static void main(String[] args) {
        show();
        System.gc();
        show();
    }
}
