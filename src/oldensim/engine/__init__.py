"""The rules and the views. No input or output happens here, and no rule knows a content id.

Resolution is re-entrant (damage fires triggers, which deal damage), so stages import each other as modules.

No class is marked `acyclic`: mypyc 2.5 corrupts memory when it frees one from deep inside a structure, such as a
search tree. And a vector is never assigned to an attribute from uncompiled or untyped code, which leaks it.
"""
