"""Living in someone else's process."""

import subprocess
import sys

import pytest

PRELUDE = """
import ctypes, multiprocessing, threading, isoscope
torus = {"field": "torus", "resolution": 32}
"""


def run(script):
    done = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", PRELUDE + script],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("call", ["extract(**torus)", "render(**torus, size=(64, 64))"])
def test_python_may_end_while_a_daemon_thread_works(call):
    script = f"""
began = threading.Event()
def work():
    while True:
        isoscope.{call}
        began.set()
threading.Thread(target=work, daemon=True).start()
print(began.wait())
"""
    assert run(script) == "True"


def test_other_threads_run_while_a_volume_is_freed():
    script = """
import sys, time
sys.setswitchinterval(1000)  # so that the GIL is never taken from a thread
turns = 0
def count():
    global turns
    while True:
        turns += 1
        time.sleep(0)
threading.Thread(target=count, daemon=True).start()
for _ in range(200):
    volume = isoscope.load(field="torus", resolution=256, backend="cpu")
    before = turns
    del volume
    if turns > before:
        raise SystemExit(print("they run"))
"""
    assert run(script) == "they run"


def test_python_may_end_while_a_daemon_thread_frees():
    script = """
volumes = [isoscope.load(field="torus", resolution=128) for _ in range(30)]
began = threading.Event()
def free():
    began.set()
    while volumes:
        volumes.pop()
threading.Thread(target=free, daemon=True).start()
print(began.wait())
"""
    assert run(script) == "True"


def test_a_volume_may_be_loaded_again_any_number_of_times():
    script = """
def work():
    volume = isoscope.load(**torus, backend="cpu")
    for _ in range(5000):
        volume = isoscope.load(volume)
    del volume
    print("freed")
threading.stack_size(128 << 10)
threading.Thread(target=work).start()
"""
    assert run(script) == "freed"


def test_volumes_are_freed_where_there_has_been_a_subinterpreter():
    script = """
import importlib, numpy, sys
name = "_interpreters" if sys.version_info >= (3, 13) else "_xxsubinterpreters"
interpreters = importlib.import_module(name)
interpreters.destroy(interpreters.create())
scan = isoscope.load(numpy.zeros((4, 4, 4), "uint8"))
formula = isoscope.load(scan, field="v + x")
del scan, formula
print("freed")
"""
    assert run(script) == "freed"


def test_a_forked_process_meshes_and_says_why_it_cannot_draw():
    script = """
isoscope.render(**torus, size=(64, 64))
def child(_):
    mesh = isoscope.extract(**torus)
    try:
        isoscope.render(mesh)
    except isoscope.DeviceError as error:
        return mesh.measures.genus, "spawn" in str(error)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map(child, [0]))
"""
    assert run(script) == "[(1, True)]"


@pytest.mark.parametrize(("api", "library"), [(0x36001, "libGLX.so.0"), (0x36002, "libEGL.so.1")])
def test_the_callers_opengl_context_is_current_again(display, api, library):
    prefix = "glX" if "GLX" in library else "egl"
    script = f"""
glfw = ctypes.CDLL("libglfw.so.3")
glfw.glfwCreateWindow.restype = ctypes.c_void_p
glfw.glfwInit()
glfw.glfwWindowHint(0x2200B, {api})  # which of GLX and EGL makes the context
window = glfw.glfwCreateWindow(64, 64, b"other", None, None)
if not window:
    raise SystemExit(print("none"))
glfw.glfwMakeContextCurrent(ctypes.c_void_p(window))
current = ctypes.CDLL("{library}")["{prefix}GetCurrentContext"]
current.restype = ctypes.c_void_p
before = current()
frames = [isoscope.render(**torus, size=(64, 64)) for _ in range(2)]
print(before is not None and current() == before and frames[1].std() > 0.02)
"""
    printed = run(script)
    if printed == "none":
        pytest.skip(f"this display gives no context through {library}")
    assert printed == "True"
