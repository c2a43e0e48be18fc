# Python runs this before a user's program, so that the program imports as it would at a judge.
import os
import sys


def ignore_compiled_copies(loader):
    """A __pycache__ beside the user's sources must neither save time nor supply old code."""
    from_cache = loader.get_code
    standard_library = os.path.join(sys.base_prefix, "lib")

    def get_code(self, name):
        if self.path.startswith(standard_library) or "-packages/" in self.path:
            return from_cache(self, name)
        return self.source_to_code(self.get_data(self.path), self.path)

    loader.get_code = get_code


def search_own_folder_last(finder):
    """A program of one file stands alone, so a random.py beside it must not hide a module."""
    other_folders = list(sys.path)  # Python has not yet put the program's folder in front

    class OtherFolders:
        @staticmethod
        def find_spec(name, path=None, target=None):
            return finder.find_spec(name, other_folders) if path is None else None

    sys.meta_path.insert(sys.meta_path.index(finder), OtherFolders)


if sys.version_info[0] >= 3:
    import _frozen_importlib_external as machinery  # importlib's own, without loading the rest

    ignore_compiled_copies(machinery.SourceFileLoader)
    if os.environ.pop("HEADROOM_ONE_FILE", None):
        search_own_folder_last(machinery.PathFinder)
