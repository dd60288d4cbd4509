package java.lang;

import java.io.Serializable;
import java.util.Objects;
import jdk.internal.loader.BuiltinClassLoader;

@SuppressWarnings("serial")
public final class StackTraceElement implements Serializable {
    private static final int NATIVE_LINE = -2;

    // The VM writes these by name.
    private transient Class<?> declaringClassObject;
    private String classLoaderName, moduleName, moduleVersion, declaringClass, methodName, fileName;
    private int lineNumber;

    private boolean hidesLoader;

    private StackTraceElement() {}

    public StackTraceElement(String declaringClass, String methodName, String fileName, int lineNumber) {
        this.declaringClass = Objects.requireNonNull(declaringClass, "Declaring class is null");
        this.methodName = Objects.requireNonNull(methodName, "Method name is null");
        this.fileName = fileName;
        this.lineNumber = lineNumber;
    }

    private static native void initStackTraceElements(StackTraceElement[] elements, Throwable thrown);

    static StackTraceElement[] of(Throwable thrown, int depth) {
        StackTraceElement[] elements = new StackTraceElement[depth];
        if (depth == 0) return elements;
        for (int i = 0; i < depth; i++) elements[i] = new StackTraceElement();
        initStackTraceElements(elements, thrown);
        for (StackTraceElement element : elements) {
            ClassLoader loader = element.declaringClassObject.getClassLoader();
            element.moduleName = loader == null ? "java.base" : null;
            element.hidesLoader = loader instanceof BuiltinClassLoader;
            element.declaringClassObject = null;
        }
        return elements;
    }

    public String getClassLoaderName() { return classLoaderName; }
    public String getModuleName() { return moduleName; }
    public String getClassName() { return declaringClass; }
    public String getMethodName() { return methodName; }
    public String getFileName() { return fileName; }
    public int getLineNumber() { return lineNumber; }
    public boolean isNativeMethod() { return lineNumber == NATIVE_LINE; }
    public int hashCode() { return Objects.hash(declaringClass, methodName, fileName, lineNumber); }

    public boolean equals(Object other) {
        return other instanceof StackTraceElement that && lineNumber == that.lineNumber
                && declaringClass.equals(that.declaringClass) && methodName.equals(that.methodName)
                && Objects.equals(fileName, that.fileName) && Objects.equals(moduleName, that.moduleName)
                && Objects.equals(classLoaderName, that.classLoaderName);
    }

    public String toString() {
        String origin = moduleName != null ? moduleName + "/"
                : classLoaderName != null && !hidesLoader ? classLoaderName + "//" : "";
        String place = isNativeMethod() ? "Native Method"
                : fileName == null ? "Unknown Source"
                : lineNumber >= 0 ? fileName + ":" + lineNumber : fileName;
        return origin + declaringClass + "." + methodName + "(" + place + ")";
    }
}
