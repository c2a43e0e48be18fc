# Runs a user's Python program so that headroom-trace can see which of its lines is running.
#
#   python sampler.py MARKS TRACE PROGRAM...
#
# A signal handler written in Python would not do: CPython runs it some lines late, and PyPy only
# at the top of a loop. tracer.h describes MARKS, and python.c the lines that this adds to TRACE.
import atexit
import gc
import mmap
import os
import sys
import time
from _frozen_importlib_external import SourceFileLoader

PLACE, COLLECTED_US = 0, 1  # the members of PythonMarks
PLACE_ON_REQUEST = -1
IS_PYPY = sys.implementation.name == "pypy"

trace = os.open(sys.argv[2], os.O_WRONLY | os.O_APPEND)
with open(sys.argv[1], "r+b") as marks_file:
    shared = mmap.mmap(marks_file.fileno(), 0)
files = []
places = []


def announce(line):
    os.write(trace, os.fsencode(line + "\n"))


def watch_cpython():
    """faulthandler writes the stack from within the signal's handler."""
    import _signal
    import faulthandler

    marks = memoryview(shared).cast("i")
    began = 0

    def on_collection(phase, _, now=time.perf_counter):
        nonlocal began
        if phase == "start":
            began = now()
        else:
            marks[COLLECTED_US] += round(1e6 * (now() - began))

    gc.callbacks.append(on_collection)
    faulthandler.register(_signal.SIGURG, trace, all_threads=False, chain=True)
    marks[PLACE] = PLACE_ON_REQUEST
    atexit.register(marks.__setitem__, PLACE, 0)


def watch_pypy():
    """Each statement stores its number, which takes one instruction once it is compiled."""
    import builtins
    from _cffi_backend import FFI

    marks = builtins._headroom_marks = FFI().cast("int *", FFI().from_buffer(shared))

    def on_collection(stats):
        marks[COLLECTED_US] += round(1e6 * stats.duration)

    gc.hooks.on_gc_minor = gc.hooks.on_gc_collect_step = on_collection
    atexit.register(marks.__setitem__, PLACE, 0)


def with_marks(source, file):
    import ast

    def code_at(node, text):
        statement = ast.parse(text).body[0]
        for part in ast.walk(statement):
            ast.copy_location(part, node)
        return statement

    def mark(node, function):
        places.append(node)
        announce('place File "%s", line %d in %s' % (file, node.lineno, function))
        return code_at(node, "_headroom_marks[%d] = %d" % (PLACE, len(places)))

    def must_stay_first(node):
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        return is_text or (isinstance(node, ast.ImportFrom) and node.module == "__future__")

    def return_to_caller(node):
        guard = code_at(node, "try: pass\nfinally: _headroom_marks[%d] = _headroom_caller" % PLACE)
        guard.body = node.body
        node.body = [code_at(node, "_headroom_caller = _headroom_marks[%d]" % PLACE), guard]

    def visit(node, function):
        is_function = isinstance(node, ast.FunctionDef)
        function = node.name if is_function else function
        for part in getattr(node, "handlers", []) + getattr(node, "cases", []):
            visit(part, function)
        for block in ("body", "orelse", "finalbody"):
            statements = []
            for statement in getattr(node, block, []):
                visit(statement, function)
                if not must_stay_first(statement):
                    statements.append(mark(statement, function))
                statements.append(statement)
            if statements:
                setattr(node, block, statements)
        if isinstance(node, (ast.For, ast.While)):
            node.body.append(mark(node, function))
        if is_function:
            return_to_caller(node)

    tree = ast.parse(source)
    visit(tree, "<module>")
    return tree


def compile_own(source, path):
    """A file goes by its number, since faulthandler garbles long or unusual paths."""
    files.append(path)
    announce("file " + os.path.abspath(path))
    name = str(len(files))
    return compile(with_marks(source, name) if IS_PYPY else source, name, "exec")


def watch_own_modules():
    usual = SourceFileLoader.source_to_code

    def source_to_code(self, source, path, **options):
        if path.startswith(os.path.join(sys.base_prefix, "lib")) or "-packages/" in path:
            return usual(self, source, path, **options)
        return compile_own(source, path)

    SourceFileLoader.source_to_code = source_to_code


sampler = sys.modules["__main__"]  # kept alive, once the program has taken its place
program = sys.modules["__main__"] = type(sys)("__main__")
del sys.argv[:3]
program.__file__ = sys.argv[0]
program.__builtins__ = __builtins__
with open(sys.argv[0], "rb") as main_file:
    code = compile_own(main_file.read(), sys.argv[0])
if IS_PYPY:
    watch_pypy()
else:
    watch_cpython()
watch_own_modules()
sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # for the frames of this file
exec(code, vars(program))
