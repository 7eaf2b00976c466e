<font>
  <space>10</space>
  <array index="0123456789" path="digits/warm%d.png"><offset>0 0 0.9</offset></array>
  <frame/>
  <array index="0123456789" path="digits/cool%d.png"><offset>0 0 0.9</offset></array>
  <animation name="auto"><framearray start="0" end="1" delta="1"/></animation>
</font>
