<font>
  <glyph index="x" path="Leaf.png"/>
</font>
